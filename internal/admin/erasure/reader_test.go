package erasure

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"rote/db"
	"rote/internal/format/sheet"
	"rote/internal/model/batch"
	"rote/internal/model/chat"
	"rote/internal/model/correction"
	"rote/internal/model/host"
	"rote/internal/model/mention"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// contextIn returns the mention that a stored value has, with the text around it, or "-" if it has none.
func contextIn(value string, column db.Column, stored any) string {
	wanted, _ := mention.New(value)
	r := reader{value: wanted, host: "may.test"}
	if r.column(column, stored); !r.found {
		return "-"
	}
	return r.excerpt.Before + "[" + r.excerpt.Text + "]" + r.excerpt.After
}

type readCase struct {
	reading db.Reading
	stored  any
	// own has words of it that are Rote's or Rasa's, and said some that are not. Commas part them.
	own, said string
}

func TestOnlyWhatWasSaidIsSearched(t *testing.T) {
	prompt := "# conversation_history\nThe user's message is its task.\n```json\n[{\"turn_id\": 1, \"USER\": {}}]\n```\n" +
		"# The assistant's logs, newest first\n## \"a.log\"\n````\n# Sources\n```\nGreeted Berg\n````\n# Sources\n```\nA step may write\n```\n"
	manual, own := chat.Source{Title: "Packs", URL: "/manual/packs"}, chat.Source{Title: "Staff", URL: "/documents/7"}
	for _, c := range []readCase{
		{db.ReadTyped, decoded[skill.Script](`{"start": "http://may.test/orders?page=2&who=Lind", "steps": [
			{"action": "fill", "value": "{{slot:1|query}} {{secret:berg}}", "target": {"role": "textbox", "css": "input.field[type='text'][title='Holm']"}},
			{"action": "click", "target": {"role": "button", "mark": {"by": "tag", "value": "button"}, "hints": {"tag": "button", "id": "edda-quist"},
				"within": [{"kind": "row", "keys": [{"text": "Ek", "place": "cell"}]}]}, "effect": {"writes": [{"method": "POST", "fields": ["page"]}]}},
			{"action": "fill", "value": "Runa"}, {"action": "fill", "value": "Eld"}]}`),
			"May,Page,Fill,Slot,Query,Secret,Textbox,Field,Text,Button,Row,Cell,Post,Steps", "Lind,Berg,Holm,Ek,Edda Quist,Runa Eld"},
		{db.ReadTyped, &run.Event{Kind: run.EventWriting, Name: "click", Text: "This step may write “Berg”.", Details: []string{"The page answered 200"}},
			"May,Click,Writing,Page,200", "Berg"},
		{db.ReadTyped, &run.Result{
			Writes:  []run.Write{{Method: "POST", Status: 200}},
			Outputs: map[string]run.Output{"people": {Columns: []string{"A", "B", "C"}, Rows: [][]string{{"Quist", "7", "Edda"}, {"Eld", "8", "Tom"}, {"Ek", "9", "Runa"}}}},
			Failure: &run.Failure{Message: "No field is there.", Candidates: []run.Candidate{{Name: "Berg", Target: correction.Target{CSS: "form > button"}}}},
		}, "Post,200,Field,Button,Runa Eld", "Edda Quist,Berg"},
		{db.ReadTyped, &run.Event{Quotes: []string{"http://may.test/lind", "may.test", "https://pay.post.test/", "https://edda-quist.test/", "‹value 1›"}},
			"May,May Test,Post,Value", "Lind,Edda Quist"},
		{db.ReadTyped, &run.Result{
			Failure:    &run.Failure{Quotes: []string{}, Suggestions: []run.Suggestion{{ID: "ek", Task: `Call Berg about "…"`}}},
			NewWording: &run.NewWording{SkillID: "ek", Task: "Tell Lind of {{input:order}}"}, Slots: []string{"Holm"},
		}, "Ek,Input,Order", "Berg,Lind,Holm"},
		{db.ReadName, []string{"this batch", "Skill", "this Berg"}, "Batch,Skill", "Berg"},
		{db.ReadTyped, &host.Renewal{Task: `Add "Quist" of "Oslo", called "Edda"`}, "Task", "Edda Quist"},
		{db.ReadTyped, &batch.RowContent{Cells: []string{"Quist", "7", "Edda"}, Message: "Another batch may have done the same values, in its row 12."},
			"May,Row,12", "Edda Quist"},
		{db.ReadTyped, &correction.Fix{Description: "Captured from execution berg-7", Action: "click", CorrectedParams: correction.Params{"value": json.RawMessage(`"Lind"`)}},
			"Captured,Execution,Click,Value", "Berg,Lind"},
		{db.ReadName, []string{"auto_captured_corrections", "coaching", "unknown", "Edda", "Quist", "default of Berg"}, "Auto,Coaching,Unknown", "Edda Quist,Default"},
		{db.ReadSentence, "Deprecated: Berg left", "Deprecated", "Berg"},
		{db.ReadSentence, "Also answers to: Call Berg", "Answers", "Berg"},
		{db.ReadSentence, "The page no longer shows “Berg”.", "Page,Shows", "Berg"},
		{db.ReadTracker, `{"event": "user", "timestamp": 200, "text": "I am Berg", "input_channel": "rest", "metadata": {"name": "Lind", "model_id": "ek"},
			"parse_data": {"intent": {"name": "greet"}, "entities": [{"entity": "order", "start": 12, "value": 1042}]}}`,
			"User,Event,200,Text,Rest,Ek,Greet,Order,12,Name", "Berg,Lind,1042"},
		{db.ReadTracker, `{"event": "stack", "update": "[{\"op\": \"add\", \"path\": \"/0\", \"value\": {\"flow_id\": \"pay\", \"context\": \"Berg\"}}]"}`, "Stack,Add,Pay", "Berg"},
		{db.ReadTracker, `{"slots": {"last": "Quist", "plan": {"type": "Gold"}, "first": "Edda"}}`, "Slots,Last", "Edda Quist,Gold"},
		{db.ReadFile, "last,n,first\nQuist,17,Edda\nEld,17,200\nEk,3,Runa\n", "Runa Eld", "Edda Quist,200"},
		{db.ReadFile, `[{"first":"Edda","last":"Quist"},{"first":"Runa","last":"Ek"},{"first":"Tom","last":"Eld"}]`, "Runa Eld", "Edda Quist"},
		{db.ReadFile, "{\n  \"first\": \"Zo\\u00eb\",\n  \"last\": \"Marsh\"\n}", "Zoe Ek", "Zoe Marsh"},
		{db.ReadFile, strings.Repeat("a,1,b\n", sheet.MaxRows+1) + "Quist,2,Edda\n", "Runa Eld", "Edda Quist"},
		{db.ReadTyped, &[]chat.Attachment{{Content: "| Quist | Oslo | Edda |\n| Eld | Rome | Tom |\n| Ek | Rome | Runa |"}}, "Runa Eld", "Edda Quist"},
		{db.ReadBrowserState, `{"cookies": [{"name": "session", "value": "berg", "sameSite": "Lax"}], "origins": [{"local": {"u": "{\"page\": \"Lind\"}"}}]}`,
			"Session,Lax,Page", "Berg,Lind"},
		{db.ReadPracticeSite, `{"Orders": [{"Status": "Paid"}], "Customers": [{"Name": "Berg", "Plan": "Basic"}]}`, "Paid,Basic,Name", "Berg"},
		{db.ReadAnswer, &chat.Body{
			Text:    "*No model is set.*\n\nThe run may have written.\n\n### a.log\n\n```\nBerg\n```\n\n### Matching documents\n\n- **Packs** [1]: Refund order\n- **Staff** [2]: Lind",
			Sources: []chat.Source{manual, own},
		}, "Model,May,Packs,Refund order,Documents", "Berg,Lind,Staff"},
		{db.ReadTyped, &chat.Body{
			Text: "Why Berg?", About: chat.Subject{Label: "a deleted run", Deleted: true}, Chips: []chat.Chip{{Type: "log", Label: "Deleted log", Deleted: true}},
		}, "Deleted,Run,Log", "Berg"},
		{db.ReadAnswer, &chat.Body{Text: "Ask Berg.", Model: "small"}, "Small", "Berg"},
		{db.ReadTyped, &chat.Evidence{
			System: "You are Rote's copilot", LastMessage: prompt,
			Documents: []chat.Document{{Source: manual, Content: "A page"}, {Source: own, Content: "Lind"}},
			Tools:     []chat.ToolUse{{Name: "get_skill", Result: "Click the button “Holm”"}},
		}, "Copilot,User,Task,Logs,May,Page,Button", "Berg,Lind,Holm"},
		{db.ReadTyped, &chat.Evidence{
			LastMessage: "# The run\n```\nIt showed “5” disks”.\nA step may write.\n- the “Save” button  {\"role\":\"button\",\"name\":\"Berg\"}\n```\n",
			Tools: []chat.ToolUse{
				{Name: "get_run", Result: `- the link {"role":"link","name":"Lind"}`},
				{Name: "find_runs", Arguments: `{"status": "failed", "query": "Ek", "from_line": 200}`},
				{Name: "propose_correction", Arguments: `{"corrected_target": {"role": "button", "name": "Holm"}, "edits": [{"new_text": "Eld"}]}`},
			},
		}, "May,Button,Role,Name,Link,Failed,200", "Berg,Lind,Ek,Holm,Eld"},
	} {
		for word := range strings.SplitSeq(c.own, ",") {
			if got := contextIn(word, db.Column{Reading: c.reading}, c.stored); got != "-" {
				t.Errorf("%s is found in a %T: %s", word, c.stored, got)
			}
		}
		for word := range strings.SplitSeq(c.said, ",") {
			if contextIn(word, db.Column{Reading: c.reading}, c.stored) == "-" {
				t.Errorf("%s is not found in %.300s", word, fmt.Sprintf("%+v", c.stored))
			}
		}
	}
}

func TestAFileIsReadInAnyUsualEncoding(t *testing.T) {
	for _, file := range []string{"Zoë", "Zo\xeb", "\xff\xfeZ\x00o\x00\xeb\x00", "Z\x00o\x00\xeb\x00", "\xa9 was cut, Zoë", "%PDF-1.7 Zoë"} {
		if contextIn("Zoë", db.Column{Reading: db.ReadFile}, file) == "-" {
			t.Errorf("it is not found in %q", file)
		}
	}
}

func TestContextIsShortAndHasNoSecret(t *testing.T) {
	long := strings.Repeat("é", 100)
	same(t, contextIn("Berg", db.Column{}, long+" BERG "+long), "…"+long[:118]+" [BERG] "+long[:118]+"…")
	same(t, contextIn("Berg", db.Column{}, "Berg paid with 4111 1111 1111 1111"), "[Berg] paid with ••••••")
	same(t, contextIn("Berg", db.Column{Reading: db.ReadBrowserState, Secret: true}, `{"cookies": [{"value": "berg:s3ssion"}]}`), "[]")
	same(t, contextIn("May", db.Column{Reading: db.ReadSentence}, "It may show “May 7”."), "[May] 7")

	berg, _ := mention.New("Berg")
	r := reader{value: berg, secretColumns: []int{2}}
	r.typed(batch.RowContent{Cells: []string{"Berg", "orchid-lamp", "Oslo"}})
	same(t, r.excerpt, "{ Berg  | Oslo}")

	r = reader{value: must(Request{Value: "Ann Berg"}.sought()).Value, secretColumns: []int{2}}
	r.typed(batch.RowContent{Cells: []string{"Berg", "orchid-lamp", "Oslo", "Ann"}})
	same(t, r.excerpt, "{ Ann | Berg  | Oslo}")
}

func TestWordsThatWereOnlySeenAreDroppedFromAScript(t *testing.T) {
	value := must(Request{Value: "Edda Quist"}.sought())
	script := decoded[skill.Script](`{"steps": [
		{"action": "click", "target": {"role": "button", "name": "Save", "hints": {"tag": "button", "section": "Edda Quist"}}, "effect": {"shows": ["Edda", "Quist", "Saved"]}},
		{"action": "click", "target": {"css": "a"}, "effect": {"shows": ["Bye, Edda Quist"]}}]}`)
	same(t, string(must(json.Marshal(value.scrubbed(*script)))), `{"steps":[{"action":"click","target":{"role":"button","name":"Save","hints":{"tag":"button"}},`+
		`"effect":{"shows":["Saved"]}},{"action":"click","target":{"css":"a"}}]}`)
}

func TestANameGoesFromAnInputAndTheSkillStays(t *testing.T) {
	value := must(Request{Value: "Edda Quist"}.sought())
	script := decoded[skill.Script](`{"steps": [{"action": "select", "value": "{{slot:1}}"}], "inputs": [{"name": "owner", "label": "Owner", "type": "choice",
		"default": "Edda Quist", "options": ["Ada Lind", "Edda Quist", "QUIST, Ole"], "binding": true, "example": "edda quist", "description": "Ask Edda Quist."}]}`)
	same(t, string(must(json.Marshal(value.scrubbed(*script).Inputs))), `[{"name":"owner","label":"Owner","type":"choice","required":true,`+
		`"options":["Ada Lind","QUIST, Ole"],"binding":true,"description":"Ask `+secret.Hidden+`.","aliases":null}]`)
}

func TestAValueThatIsNotInItsTaskIsSearched(t *testing.T) {
	value := must(Request{Value: "Edda Quist"}.sought())
	call := run.CallSkill("", map[string]skill.InputValue{"body": "Dear Edda Quist,"}, run.Request{Task: "File a note"})
	if !holds(value.Value, call) {
		t.Error("it was not found")
	}
}
