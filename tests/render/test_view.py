from askcard import Option, Question, Request
from tests.support.prompts import view_for


def views(*questions):
    return view_for(Request(questions)).questions


def test_the_eyebrow_numbers_a_round_and_states_the_rules():
    strict = Question(
        "B?", header="Size", options=["a", "b"], multi=True, max_picks=1, required=True
    )
    assert [view.eyebrow for view in views(Question("A?"), strict)] == [
        "Question 1",
        "Question 2 · Size · Pick at most 1 · Required",
    ]
    assert views(Question("A?"))[0].eyebrow == ""


def test_only_a_question_with_rules_needs_checking():
    free, typed = views(Question("A?"), Question("B?", type=int, min=1))
    assert (free.has_rules, typed.has_rules) == (False, True)
    assert typed.control.placeholder == "Enter a whole number, at least 1"


def test_the_switch_is_offered_only_where_it_would_change_something():
    shapes = [{"options": ["a", "b"]}, {"options": ["a", "b"], "multi": True}, {"options": ["a"]}]
    questions = [Question("Q?", allow_several=True, **shape) for shape in shapes]
    assert [view.control.allow_several for view in views(*questions)] == [True, False, False]


def test_a_description_is_markdown_only_when_it_says_so():
    options = [
        Option("a", description="*x*"),
        Option("b", description="*x* [y](https://example.com)", markdown_description=True),
    ]
    plain, marked = views(Question("Q?", options=options))[0].control.options
    assert "*x*" in plain.description_html
    assert marked.description_html == "<p><em>x</em> y</p>"


def test_a_rule_next_to_the_questions_is_dropped():
    view = view_for(Request([Question("Q?")], before="a\n\n---", after="---\nb\n\n---\nc"))
    assert (view.before_html.count("<hr"), view.after_html.count("<hr")) == (0, 1)
