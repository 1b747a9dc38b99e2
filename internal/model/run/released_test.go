package run

import (
	"slices"
	"strings"
	"testing"
)

func TestSaidInFindsForeignTextAlone(t *testing.T) {
	for sentence, want := range map[string][]string{
		"This step may write.":                                                                               nil,
		"Replaying revision 200, which is on probation.":                                                     nil,
		"Click the button in the dialog, waiting up to 1.5 s longer":                                         nil,
		"Type “May” into the “Tag” field in the row of “A” and “B”":                                          {"May", "Tag", "A", "B"},
		"The site says: “No “Edda” here”":                                                                    {"No “Edda” here"},
		"The site says: “A 5” nail for Edda”":                                                                {"A 5” nail for Edda"},
		"POST http://shop.test/edda was answered 200.":                                                       {"http://shop.test/edda"},
		"the address becomes /people/edda":                                                                   {"/people/edda"},
		"intranet did not answer in time. Check that the site is up.":                                        {"intranet"},
		"shop.test:81 has a skill for this task, so replay takes over.":                                      {"shop.test:81"},
		`The run has no file named "Edda.pdf". Pass it in the run's files.`:                                  {"Edda.pdf"},
		`The page asks “Sure?”, and Rote dismissed it. Give the step "dialog": "accept" or "dismiss".`:       {"Sure?"},
		"The list has no single option that is exactly “x”. It offers: May, Edda Q. Check the value.":        {"x", "May, Edda Q"},
		"The element tr[data-who='Edda Quist'] a is not on the page. Check the step's target.":               {"tr[data-who='Edda Quist'] a"},
		"Click the element #edda > a":                                                                        {"#edda > a"},
		"Edda Quist approved the write.":                                                                     {"Edda Quist"},
		"The agent could not do the task: Edda has left":                                                     {"Edda has left"},
		"The form was not sent, because it rejects the value in “Mail”. 'edda' lacks an @.":                  {"Mail", "'edda' lacks an @."},
		"a table of 3 rows (Edda, May)":                                                                      {"Edda, May"},
		"After a heal, POST /do has other fields than when it was taught (edda, may), so Rote held it back.": {"/do", "edda, may"},
	} {
		if got := SaidIn(sentence); !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", sentence, got, want)
		}
	}
}

func TestSaidCoversEachPart(t *testing.T) {
	result := Result{
		Failure: &Failure{Message: "The page says: “a”", Awaited: []string{"the text “b”"}, Candidates: []Candidate{{Role: "button", Name: "c", Words: "the “c” button in the row of “d”"}}},
		Heals:   []string{"Step 1 used the “e” field in place of the field."}, Note: "No skill was made, because nothing but its position tells the “f” link in step 2 from others like it.",
		Writes: []Write{{Method: "POST", URL: "g", Status: 200}}, Outputs: map[string]Output{"h": {Columns: []string{"i"}, Rows: [][]string{{"j"}}}},
	}
	if got := strings.Join(result.Said(), ""); got != "abcdefghij" {
		t.Errorf("the result said %q", got)
	}
	for want, event := range map[string]Event{
		"":          {Kind: EventModel, Text: "The model chose: click."},
		"I see May": {Kind: EventModel, Text: "I see May"},
		"9|total":   {Kind: EventSlot, Name: "total", Text: "“9”"},
		"Saved|Go":  {Kind: EventAction, Name: "click", Text: "Click the “Go” button", Details: []string{"the page says “Saved”"}},
	} {
		if got := strings.Join(event.Said(), "|"); got != want {
			t.Errorf("%+v said %q", event, got)
		}
	}
}
