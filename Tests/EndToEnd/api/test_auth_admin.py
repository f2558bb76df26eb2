"""Accounts as the service key manages them."""

import pytest
from supabase_auth.errors import AuthApiError

from accounts import is_signed_in, refusal, sign_in
from harness import PASSWORD, new_email


@pytest.fixture(scope="module")
def admin(server):
    return server.client(server.service_key).auth.admin


def test_an_account_is_made_read_changed_and_deleted(server, admin):
    http, email = server.http(), new_email()
    user = admin.create_user({"email": email, "password": PASSWORD, "app_metadata": {"plan": "family"}}).user
    assert admin.get_user_by_id(user.id.upper()).user.app_metadata["plan"] == "family"
    token = sign_in(http, email).json()["access_token"]

    admin.update_user_by_id(user.id, {"password": "another long password"})
    assert not is_signed_in(http, token)
    token = sign_in(http, email, "another long password").json()["access_token"]

    admin.delete_user(user.id)
    assert not is_signed_in(http, token)
    with pytest.raises(AuthApiError) as gone:
        admin.get_user_by_id(user.id)
    assert (gone.value.status, gone.value.code) == (404, "user_not_found")


def test_an_account_without_a_password_cannot_be_signed_in_to(server, admin):
    email = admin.create_user({"email": new_email()}).user.email
    assert refusal(sign_in(server.http(), email, "")) == (400, "invalid_credentials")


def test_an_address_in_use_is_refused(admin, patient):
    with pytest.raises(AuthApiError) as taken:
        admin.create_user({"email": patient.email})
    assert (taken.value.status, taken.value.code) == (422, "email_exists")


def test_accounts_are_listed_oldest_first_in_pages(server, admin):
    for _ in range(4):
        admin.create_user({"email": new_email()})
    emails = [email for (email,) in server.sql("select email from auth.users order by created_at")]
    assert [user.email for user in admin.list_users()] == emails[:50]
    assert [user.email for user in admin.list_users(page=2, per_page=2)] == emails[2:4]
    headers = server.http(server.service_key).get("/auth/v1/admin/users?page=1&per_page=2").headers
    assert headers["x-total-count"] == str(len(emails))
    assert headers["link"].startswith('</admin/users?page=2&per_page=2>; rel="next", ')


def test_a_ban_is_refused_and_not_ignored(server, patient):
    response = server.http(server.service_key).put(f"/auth/v1/admin/users/{patient.id}", json={"ban_duration": "1h"})
    assert response.status_code == 400 and "ban_duration" in response.text


def test_nobody_else_may_manage_accounts(server, patient):
    one = f"/{patient.id}"
    for http in (server.http(), patient.http):
        for method, path in [("GET", ""), ("POST", ""), ("GET", one), ("PUT", one), ("DELETE", one)]:
            response = http.request(method, f"/auth/v1/admin/users{path}", json={"email": new_email()})
            assert refusal(response) == (403, "not_admin")
    assert patient.client.auth.get_user().user.email == patient.email


@pytest.mark.parametrize("field", ["user_metadata", "app_metadata"])
def test_metadata_cannot_outgrow_its_limit_in_steps(server, patient, field):
    http = server.http(server.service_key)
    answers = [http.put(f"/auth/v1/admin/users/{patient.id}", json={field: {key: "x" * 7000}}) for key in "ab"]
    assert [answer.is_success for answer in answers] == [True, False]
    assert "b" not in http.get(f"/auth/v1/admin/users/{patient.id}").json()[field]
