import string

from cardtable.ui.terminal.layouts import by_position


def us(typed):
    return " ".join(by_position(char, char) for char in typed)


def test_the_same_keys_in_each_layout():
    # The keys T, S, H, M, N, O and X.
    for typed in ("еырьтщч", "еірьтщч", "еырьтўч", "τσημνοχ", "אדיצמםס", "فساةىخء", "فساپدخط"):
        assert us(typed) == "t s h m n o x"
    assert us("ტსჰმნოხ") == us("ะห้ทืนป") == us("ㅅㄴㅗㅡㅜㅐㅌ") == "t s h m n o x"
    assert us("йЙЕΣ") == "q Q T S"
    assert by_position("ctrl+с", None) == "ctrl+c"


def test_digits():
    assert us("&é\"'(-è_çà") == us("&é\"'(§è!çà") == us("۱۲۳۴۵۶۷۸۹۰") == "1 2 3 4 5 6 7 8 9 0"
    assert by_position("minus", "-") == "6"


def test_help_and_chat():
    assert us(",؟.ظ") == "question_mark question_mark slash slash"


def test_everything_else_is_itself():
    assert us(string.ascii_letters + "ñü漢") == " ".join(string.ascii_letters + "ñü漢")
    keys = {"slash": "/", "question_mark": "?", "semicolon": ";", "space": " ", "enter": "\r"}
    for key, character in (keys | {"up": None, "ctrl+c": "\x03", "shift+tab": None}).items():
        assert by_position(key, character) == key
