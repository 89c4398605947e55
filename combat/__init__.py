from thrash_site import deprecated

deprecated.install()
