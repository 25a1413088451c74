"""The home page and its files, in a browser."""

import quickplay_sim as qp


def test_home_reads_a_file_and_designs_from_it(user, folder):
    user.open()
    user.looks()
    card = {"name": "dunes.csv", "mimeType": "text/csv", "buffer": b"Hole,Parr,Blue,White\n1,4,410,380\n2,3,170,150\n"}
    user.page.locator("#files").set_input_files(card)
    user.sees("How it is read")
    user.looks()
    user.page.get_by_label("Read Parr as").select_option("Parr=par")
    user.click("Read it this way")
    user.click("Design a course from it", "link")
    user.page.get_by_label("A name for the course").fill("Dunes")
    user.page.get_by_label("Golfers").select_option("example")
    user.page.get_by_label("Tees").select_option(label="White, in yards")
    user.looks()
    user.click("Design it")
    user.sees("The course is saved in Dunes")
    user.looks()
    assert [(hole.par, hole.yards) for hole in qp.load_course(folder / "Dunes").holes] == [(4, 380), (3, 150)]
