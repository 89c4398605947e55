from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from . import views

app_name = "accounts"
urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-in/<slug:token>/", views.sign_in_by_link, name="sign_in_by_link"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("set-up/<slug:token>/", views.set_up, name="set_up"),
    path("reset/<slug:token>/", views.reset, name="reset"),
    path("password/", views.password, name="password"),
    path("phone/", views.phone, name="phone"),
    path("phones/", views.switch_phones, name="switch_phones"),
    path("accounts/", views.people, name="people"),
    path("accounts/<int:user_id>/owner/", views.make_owner, name="make_owner"),
    path("accounts/<int:user_id>/reset-link/", views.make_reset_link, name="make_reset_link"),
]
