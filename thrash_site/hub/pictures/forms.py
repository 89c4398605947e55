from django import forms

from campaigns.pictures import PictureField


class NotePictureForm(forms.Form):
    picture = PictureField()
    secret = forms.BooleanField(label="GM only", required=False)
