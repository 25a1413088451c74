"""Text reads as it was typed, or is refused with the way to save it."""

import pytest

import quickplay_sim as qp
from quickplay_sim.files.reading.encodings import decode, mended

NAMES = ["Ludvig Åberg", "Højgaard", "José", "Håkan", "BENOÎT", "Şahin", "Erdoğan", "Michał"]


@pytest.mark.parametrize("encoding", ["latin-1", "mac-roman"])
def test_garbled_names_are_mended(encoding):
    assert [mended(name.encode().decode(encoding)) for name in NAMES] == NAMES


def test_names_garbled_on_windows_are_mended():
    assert [mended(name.encode().decode("cp1252")) for name in NAMES] == NAMES


@pytest.mark.parametrize("name", [*NAMES, "UMEÅ–PITE", "Å–Reine", "JOSÉ’S", "SÃO JOÃO"])
def test_correct_text_is_left_alone(name):
    assert mended(name) == name


@pytest.mark.parametrize(
    ("encoding", "ending", "guess"),
    [("utf-8", "\n", ""), ("utf-16", "\r\n", ""), ("cp1252", "\r\n", "Windows-1252"), ("mac-roman", "\r", "Mac Roman")],
)
def test_an_encoding_that_is_guessed_is_named(encoding, ending, guess):
    text = ending.join(["Åberg", "Højgaard", "José", "Müller", "O´Brien", "9–25"])
    assert decode(text.encode(encoding)) == (text, guess)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32", "mac-roman"])
@pytest.mark.parametrize("name", ["Højgaard", "José", "MUÑOZ"])
def test_text_that_would_be_misread_is_refused(name, encoding):
    with pytest.raises(qp.InputError, match="save it as CSV UTF-8"):
        decode(f"golfer\r\n{name}\r\n".encode(encoding))
