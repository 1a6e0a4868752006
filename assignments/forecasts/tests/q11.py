from otter.test_files import test_case

OK_FORMAT = False

name = "q11"
points = None

@test_case(points=0, hidden=False, 
    success_message="The form is right. On your own table that does not yet mean correct: the values are graded after you submit.")
def test_form(env):
    from coursework import check_question
    check_question(env, 'q11')
