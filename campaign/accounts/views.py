from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.accounts import resets
from campaign.accounts.access import owner_view, sign_in_as, signed_in
from campaign.accounts.forms import ChangePasswordForm, NewAccountForm, SignInForm
from campaign.accounts.links import dead_link, is_genuine, site_has_owner
from campaign.accounts.models import User
from campaign.accounts.once import signs_in

sign_in_form = LoginView.as_view(template_name="accounts/sign_in.html", authentication_form=SignInForm)


@login_not_required
def sign_in(request: HttpRequest) -> HttpResponseBase:
    if not User.objects.exists():
        return render(request, "accounts/no_owner.html")
    return sign_in_form(request)


@login_not_required
def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Stands in for the admin's own form, so that the site has one way in."""
    if request.user.is_anonymous:
        return redirect_to_login(request.GET.get("next", reverse("admin:index")))
    if not request.user.is_superuser:
        raise PermissionDenied("Only the site's owner can open the admin pages.")
    return redirect("admin:index")


@signs_in
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if site_has_owner():
        return dead_link(
            request, "This site already has its owner. Sign in, or ask your GM for an invitation."
        )
    if not is_genuine(token):
        return dead_link(request, "This link is incomplete or too old. Start the server again for a new one.")
    form = NewAccountForm(
        request.POST if request.method == "POST" else None, instance=User(is_superuser=True)
    )
    if not form.is_valid():
        return render(request, "accounts/first_account.html", {"form": form})
    sign_in_as(request, form.save())
    return redirect("website:home")


def password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(signed_in(request), request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    update_session_auth_hash(request, form.save())
    messages.success(request, "Your password is changed, and your other devices are signed out.")
    return redirect("website:home")


@signs_in
def reset(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or not resets.reset_tokens().check_token(user, token):
        return resets.dead_reset_link(request)
    return resets.choose_new_password(request, user)


@owner_view
def people(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/people.html", {"people": User.objects.all()})


@owner_view
@require_POST
def allow(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id)
    user.may_start_campaigns = request.POST.get("may_start_campaigns") == "yes"
    user.save(update_fields=["may_start_campaigns"])
    messages.success(
        request, f"{user} can {'now' if user.may_start_campaigns else 'no longer'} start campaigns."
    )
    return redirect("accounts:people")


@owner_view
@require_POST
def reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id)
    return resets.show_reset_link(
        request, user, resets.site_reset_path(user), back=reverse("accounts:people")
    )
