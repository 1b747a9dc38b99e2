package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"rote/internal/app"
	. "rote/internal/e2e/rig"
	"rote/internal/platform/llm"
	"rote/internal/platform/llm/llmtest"
)

// personInAChat is an admin on the copilot's page, whose model gives the replies in turn.
func personInAChat(t *testing.T, replies ...llmtest.Reply) (*person, *llmtest.Server) {
	model := llmtest.New(t, func(r llmtest.Request) llmtest.Reply { return replies[min(r.Number, len(replies))-1] })
	rote := Start(t, func(c *app.Config) { c.Model = llm.Config{BaseURL: model.URL, Model: "scripted"} })
	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	p.opens("/chats")
	return p, model
}

func TestTryAgainKeepsAnAppliedProposalAlsoWhenTheModelFails(t *testing.T) {
	t.Parallel()
	hold := make(chan struct{})
	propose := llmtest.Call{Name: "propose_file_change", Arguments: `{"path": "rules.yml", "reason": "It is missing.", "edits": [{"old_text": "", "new_text": "rules: []\n"}]}`}
	p, _ := personInAChat(t, llmtest.Reply{Calls: []llmtest.Call{propose}}, llmtest.Reply{Text: "Add the rules."},
		llmtest.Reply{Text: "On second", Hold: hold, Cut: true}, llmtest.Reply{Status: http.StatusUnauthorized}, llmtest.Reply{Text: "Train it again."})
	p.opens("/assistants")
	p.do("making an assistant", chromedp.Evaluate[chromedp.Void](`{ const name = document.querySelector('main input[name=name]'); name.value = 'desk'; name.form.submit() }`))
	p.sees("desk", "Logs")
	p.opens("/chats?assistant=desk")
	p.types("Message", "Why does it fall back?")
	p.presses("Send")
	p.sees("Add the rules.", "Proposed")
	p.presses("Apply")
	p.sees("Applied")

	p.presses("Try again")
	p.sees("On second", "Answering…", "1 other try")
	close(hold)
	p.sees("The earlier answer stands", "broke off", "Add the rules.", "Applied", "Download the patch")
	p.presses("Try again")
	p.sees("The earlier answer stands", "2 other tries", "Add the rules.")
	p.presses("Try again")
	p.sees("Train it again.", "3 other tries, with 1 applied proposal")
	p.clicks(`//summary[contains(., "other tries")]`)
	p.sees("Add the rules.", "Applied", "Download the patch")
}

func TestTheMessageBoxKeepsWhatHasNotBeenSent(t *testing.T) {
	t.Parallel()
	hold := make(chan struct{})
	p, model := personInAChat(t, llmtest.Reply{Text: "Let me see", Hold: hold, Rest: ", done."}, llmtest.Reply{Text: "I have read it."})
	file := filepath.Join(t.TempDir(), "notes.txt")
	if err := os.WriteFile(file, []byte("a chosen line"), 0o600); err != nil {
		t.Fatal(err)
	}
	holds := func(want string) {
		t.Helper()
		const fields = `{ const f = document.getElementById('message-form').elements; [f.content.value, f.pasted.value, ...[...f.file.files].map(c => c.name)].join('|') }`
		if got := Must(chromedp.Run(p.ctx, chromedp.Evaluate[string](fields))); got != want {
			t.Fatalf("the message box holds %q, want %q", got, want)
		}
	}
	p.types("Message", "my password is madeUp42!")
	p.presses("Send")
	p.sees("seems to hold a password")
	holds("my password is madeUp42!|")
	p.types("Message", "First?")
	p.presses("Send")
	p.sees("Let me see", "Answering…")

	p.clicks(`//summary[normalize-space()="Attach"]`)
	p.types("Pasted log", "a pasted line")
	p.do("choosing a file", chromedp.SetUploadFiles("#message-files", []string{file}))
	p.types("Message", "my password is madeUp42!")
	p.presses("Send")
	p.sees("still answering")
	holds("my password is madeUp42!|a pasted line|notes.txt")
	close(hold)
	p.sees("Let me see, done.")
	p.presses("Send")
	p.sees("Not sent")
	p.clicks(`//summary[normalize-space()="Rename"]`)
	p.types("Title", "Renamed chat")
	p.presses("Save")
	p.sees("Renamed chat")
	holds("my password is madeUp42!|a pasted line|notes.txt")

	p.types("Message", "Second?")
	p.presses("Send")
	p.sees("I have read it.", "notes.txt")
	holds("|")
	if sent := model.Requests()[1].Last().Content; !strings.Contains(sent, "a chosen line") || !strings.Contains(sent, "a pasted line") {
		t.Errorf("the model was sent %s", sent)
	}
}
