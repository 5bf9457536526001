from daemon.master.conversations import answered_by


def test_each_reply_to_a_message_with_two_results_quotes_it_with_its_own_result(sealed):
    sealed.hear("pm", "Bitė", "Puolu Arą, resursą Forpostas.")
    sealed.hear("pm", "Ežys", "Puolu Bitę, resursą Teisėtos pretenzijos.")
    sealed.announce("interim", "battle_list")
    text = "Laimėjau prieš Arą 5:2. Pralaimėjau Ežiui 1:4."
    sealed.hear("pm", "Bitė", text)
    quoted = [answered_by(sealed.books, draft) for draft in sealed.drafts("result")]
    assert [[(q.version.text, q.reading.battle) for q in each] for each in quoted] == [
        [(text, "1.1")],
        [(text, "1.2")],
    ]
