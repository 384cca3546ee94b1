"""What counts as a secret."""

from dataclasses import dataclass

import pydantic
import pytest

from askcard.model.secrets import MASK, Masker, asks_for_secret, is_secret_name, masked, masked_text


@pytest.mark.parametrize(
    "name",
    [
        "password",
        "db_password",
        "PGPASSWORD",
        "passwd",
        "token",
        "HF_TOKEN",
        "accessToken",
        "api_key",
        "apiKey",
        "X-API-Key",
        "OPENAI_API_KEY",
        "Authorization",
        "client_secret",
        "aws_secret_access_key",
        "private_key",
        "credentials",
        "auth",
        "Cookie",
        "password2",
        "password_confirm",
    ],
)
def test_names_of_secrets(name):
    assert is_secret_name(name)


@pytest.mark.parametrize(
    "name",
    [
        "max_tokens",
        "tokenizer",
        "tokens",
        "token_count",
        "token_pattern",
        "pad_token",
        "key",
        "sort_key",
        "primary_key",
        "author",
        "password_file",
        "secret_name",
        "passenger",
        "first_pass",
        "secretary",
        "auth_type",
    ],
)
def test_names_of_other_things(name):
    assert not is_secret_name(name)


@pytest.mark.parametrize(
    "text",
    [
        "postgres://me:{}@db:5432/shop",
        "redis://:{}@cache and https://example.org/a@b",
        "https://example.org/?api_key={}&page=2",
        "connect(user='me', password='{}', max_tokens=5)",
        'os.environ["HF_TOKEN"] = "{}"',
        '{{"headers": {{"Authorization": "{}"}}}}',
        '"{{\\"token\\": \\"{}\\"}}"',
        "curl -H 'Authorization: Bearer {}' example.org",
        "PGPASSWORD={} psql",
        "mysql --password {} shop",
        "user: me\npassword: {}\nport: 1",
        "Server=db;Pwd={};Port=1",
    ],
)
@pytest.mark.parametrize("secret", ["hunter2", "p@ss/w0rd+="])
def test_only_the_secret_in_a_text_is_masked(text, secret):
    assert masked_text(text.format(secret)) == text.format(MASK)
    masker = Masker()
    assert masker.restore(masker.mask(text.format(secret))) == text.format(secret)


@pytest.mark.parametrize(
    "text",
    [
        "http://localhost:8888/users/me@example.org",
        "ssh://git@example.org:22/repo",
        "token = get_token()",
        "if token == 'the': pass",
        'password="$(rm -rf data)"',
        "auth: basic",
        "About the password: it is too short.",
        "f(max_tokens=100, tokenizer='bert', token=None)",
    ],
    ids=lambda text: text[:40],
)
def test_other_text_is_left_alone(text):
    assert masked_text(text) == text


def test_secrets_are_masked_at_any_depth_and_the_value_is_not_changed():
    @dataclass
    class Login:
        user: str
        password: int

    class Settings(pydantic.BaseModel):
        pin: pydantic.Secret[str]

    value = {
        "a": [Login("me", 1234), Settings(pin="first secret")],
        "headers": [("Authorization", "second secret")],
        "argv": ["mysql", "--password", "third", "shop"],
        "env": [{"name": "API_KEY", "value": "fourth"}],
        "use_auth_token": True,
    }
    assert masked(value) == {
        "a": [{"user": "me", "password": MASK}, {"pin": MASK}],
        "headers": [("Authorization", MASK)],
        "argv": ["mysql", "--password", MASK, "shop"],
        "env": [{"name": "API_KEY", "value": MASK}],
        "use_auth_token": True,
    }


def test_a_value_without_a_secret_is_returned_itself_even_if_it_holds_itself():
    value = {"max_tokens": 5}
    value["self"] = [value]
    assert masked(value) is value


@pytest.mark.parametrize(
    ("id", "text", "is_secret"),
    [
        ("db.password", "Anything?", True),
        (None, "API key?", True),
        (None, "What is your GitHub token?", True),
        (None, "Enter the password for the staging database:", True),
        (None, "Should I reset the password?", False),
        (None, "Which padding token?", False),
        (None, "How many tokens?", False),
    ],
)
def test_questions_that_ask_for_a_secret(id, text, is_secret):
    assert asks_for_secret(id, text) == is_secret


def test_each_secret_goes_back_to_its_own_mask_and_never_to_one_that_was_already_there():
    given = ["db://a:one@x", "db://b:two@y", f"echo {MASK}"]
    masker = Masker(avoid="".join(given))
    shown = masker.mask(given)
    assert masker.restore(shown[::-1]) == given[::-1]
    with pytest.raises(ValueError, match="partly edited"):
        masker.restore(shown[0].replace("•@", "@"))
