"""The pages of the bin, and what each kind of thing needs when it goes in or comes back."""
