import pytest

from spitsplit.client import JoinError, table_link

ID = "abcdefgh23456789"


@pytest.mark.parametrize(
    ("link", "server"),
    [
        (f"http://127.0.0.1:8052/t/{ID}", "http://127.0.0.1:8052"),
        (f"  <HTTP://localhost:8052/t/{ID}/>.\n", "http://localhost:8052"),
        (f"localhost:8052/t/{ID}?lang=es#seat=abc", "http://localhost:8052"),
        (f"192.168.1.5/t/{ID}", "http://192.168.1.5"),
        (f"[::1]:8052/t/{ID}", "http://[::1]:8052"),
        (f"ada.local/t/{ID}", "http://ada.local"),
        (f"example.com/t/{ID}", "https://example.com"),
        (f"example.com:443/t/{ID}", "https://example.com:443"),
        (f"https://example.com/t/cards/t/{ID}", "https://example.com/t/cards"),
        (f"https://example.com/cards/api/tables/{ID}", "https://example.com/cards"),
    ],
)
def test_a_link_as_people_paste_it(link, server):
    assert table_link(link) == (server, ID)


@pytest.mark.parametrize("path", ["K7M2QX", "k7m-2qx/", "t/K7M2QX"])
def test_a_code_follows_the_servers_address(path):
    server, code = table_link(f"example.com/cards/{path}")
    assert (server, code.replace("-", "")) == ("https://example.com/cards", "k7m2qx")


@pytest.mark.parametrize(
    ("link", "why"),
    [
        ("", "is no link"),
        (f"ftp://example.com/t/{ID}", "is no link"),
        (f"http://[/t/{ID}", "is no link"),
        (f"http://example.com:99999/t/{ID}", "is no link"),
        (f"Play with me: http://example.com/t/{ID}", "is no link"),
        (f"http://ada:pw@example.com/t/{ID}", "user or password"),
        ("K7M2QX", "the server's address and the code"),
        ("http://example.com/cards/", "names no table"),
        (f"http://example.com/p/{ID}/screen", "party"),
        (f"http://example.com/m/{ID}", "finished match"),
    ],
)
def test_what_names_no_table_says_why(link, why):
    with pytest.raises(JoinError, match=why):
        table_link(link)
