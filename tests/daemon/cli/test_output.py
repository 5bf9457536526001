from daemon.cli.output import progress_bar


def test_a_long_read_has_a_progress_bar_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    with progress_bar("Thread 5") as advance:
        for total in (2, 9):
            for done in range(1, total + 1):
                advance(done, total)
    shown = capsys.readouterr().err
    assert ("9/9" in shown, "2/2" in shown) == (True, False)
