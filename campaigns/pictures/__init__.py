"""A campaign's pictures. Whatever comes in is drawn again as a WebP, so nothing of a file but its pixels is kept.

From a form, in a view marked `@pictures.takes_a_picture`, whose page includes "campaigns/pictures/head.html":

    picture = PictureField()    # upload, paste or drop, and crop. Bind the form to `request.FILES` too.
    pictures.set_picture(owner=npc, new=form.cleaned_data["picture"])

From a file:

    new = pictures.prepare(file, size, name="Old dojo.png")    # the slow part, so do it outside any transaction
    picture = pictures.add_picture(campaign=campaign, new=new)    # both raise `Refused`, in words for the user

A `Picture` never changes, and its row has no bytes, so it is cheap to list. Its owners are the rows that point at it,
and it may have several. Whoever may see an owner may see it: `Picture.objects.seen_by` asks each owner's own `seen_by`,
and leaves an owner that has none to the GM. So a new kind of owner needs only a foreign key. A picture with no owner,
in the bin or out of it, is deleted.

In a template, `{% include "campaigns/pictures/picture.html" with picture=npc.picture %}` draws one. `picture.url` and
`picture.thumbnail_url` are its addresses. `picture.file.webp` has the bytes.
"""

from .encoding import NewPicture, Trim, prepare
from .forms import PictureField, PictureForm, takes_a_picture
from .services import add_picture, delete_unused, set_cover, set_picture

__all__ = [
    "NewPicture",
    "PictureField",
    "PictureForm",
    "Trim",
    "add_picture",
    "delete_unused",
    "prepare",
    "set_cover",
    "set_picture",
    "takes_a_picture",
]
