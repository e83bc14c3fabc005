"""What every view is built from. Importing this package loads neither Panel nor Bokeh.

A view is a folder pydwz/ui/NAME/, of which `outlook` is a small example. A `<section
data-view="NAME">` in site/index.html mounts it, with site/css/NAME.css if that exists. The
section's id is the link's `view`, and its `.frame` shows until Python has drawn.

    class State(param.Parameterized):  # state.py: all that the view shows
        ratings = param.Dict({7: 1500})

    class ListActions(Actions[State]):  # actions.py: what the user can do
        @action
        def rate(self, person: int, value: str) -> None:
            if not value.isdigit():
                raise refusal("Das ist keine DWZ.", "That is no rating.")
            self.state.ratings = self.state.ratings | {person: int(value)}

    def create(page: Page) -> View:  # view.py: plain or async, and called for each language
        return View("list/view.html", ListActions(page, page.kept(State)))

    {% import "kit/controls.html" as ui %}
    {% for person, dwz in state.ratings.items() %}
      {{ ui.field(say("DWZ", "Rating"), "dwz", dwz, "rate", id="p" ~ person, data_person=person) }}
    {% endfor %}

A test needs no browser: `view = create(Page(GERMAN))`, then
`await view.actions.perform("rate", person="7", value="1600")`, `view.html()` and `page.orders`.
"""
