from cardhall.cli import welcome


def test_on_loopback_it_says_how_to_open_the_server_to_the_lan(capsys):
    welcome.print_welcome("127.0.0.1", 8000)
    first, second = capsys.readouterr().out.splitlines()
    assert first == "cardhall is ready at http://127.0.0.1:8000/"
    assert "--host 0.0.0.0" in second


def test_on_every_address_it_gives_the_lan_address_and_its_qr_code(capsys, monkeypatch):
    monkeypatch.setattr(welcome, "_lan_address", lambda: "192.168.1.20")
    welcome.print_welcome("0.0.0.0", 8000)
    _, second, *code = capsys.readouterr().out.splitlines()
    assert second.endswith("http://192.168.1.20:8000/")
    assert len(code) > 12
    assert set("".join(code)) == set(" ▀▄█")


def test_make_is_suggested_only_to_someone_who_ran_make(capsys, monkeypatch):
    monkeypatch.delenv("MAKELEVEL", raising=False)
    welcome.print_welcome("127.0.0.1", 8000)
    assert capsys.readouterr().out.endswith(": add --host 0.0.0.0\n")
    monkeypatch.setenv("MAKELEVEL", "1")
    welcome.print_welcome("127.0.0.1", 8000)
    assert capsys.readouterr().out.endswith(': make run ARGS="--host 0.0.0.0"\n')
