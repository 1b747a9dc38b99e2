package copilot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rote/internal/assist/search"
	"rote/internal/format/markdown"
	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
	"rote/internal/model/chat"
	"rote/internal/model/run"
	"rote/internal/platform/clip"
)

// NoModelLabel opens every answer that is given without a model.
const NoModelLabel = "No model is set, so this is not from a model. It is a plain account of the evidence, and the documents that match."

// account is a Markdown text. All that it quotes goes through literal or markdown.Fence.
type account struct{ strings.Builder }

func (a *account) paragraph(format string, args ...any) { fmt.Fprintf(a, "\n\n"+format, args...) }

func (a *account) list(heading string, items []string) {
	if len(items) > 0 {
		a.paragraph("%s\n\n- %s", heading, strings.Join(items, "\n- "))
	}
}

// account is the answer with no model.
func (t *turn) account(documents []chat.Document) string {
	var a account
	a.WriteString("*" + NoModelLabel + "*")
	if t.report != nil {
		a.run(t.report)
	}
	var events []string
	for _, attachment := range t.attachments {
		switch {
		case attachment.Type == BlockEvent:
			events = append(events, eventWords(tracker.EntryOf(attachment)))
		case attachment.Type == BlockLog && (t.report == nil || !t.internal()):
			a.log(attachment)
		case attachment.Type == BlockFile:
			a.paragraph("The attached file %s has %s.", literal(attachment.Label), count(strings.Count(strings.TrimRight(attachment.Content, "\n"), "\n")+1, "line"))
		}
	}
	a.list("### The attached events", events)
	if t.subject.TrackerID != "" {
		a.conversation(t.subject.log, t.lastTicked())
	}
	a.files(t.modified, t.files, t.focus())
	var matches []string
	for i, document := range documents {
		matches = append(matches, fmt.Sprintf("**%s** [%d]: %s", literal(document.Title), document.Index, literal(clip.Runes(excerptOf(t.found[i], t.query[len(t.query)-1]), 260))))
	}
	if a.list("### Matching documents", matches); len(matches) == 0 && !t.searchFailed {
		a.paragraph("No document matches. Try the words that a manual would use, or add documents to the assistant.")
	}
	return a.String()
}

func excerptOf(result search.Result, query string) (text string) {
	for _, span := range result.Excerpt(query) {
		text += span.Text
	}
	return text
}

func eventWords(entry tracker.Entry) string {
	words := literal(entry.Summary())
	if event := runEventOf(entry); event.Step != nil {
		words = fmt.Sprintf("Step %d: %s", *event.Step+1, words)
	}
	if entry.IsFallback() {
		words += " **This is a fallback: the assistant did not know what to do.**"
	}
	return words
}

func (a *account) run(r *runReport) {
	a.paragraph("### The run")
	switch {
	case r.Failure == nil:
		a.paragraph("The run of %s on %s: %s.", literal(clip.Runes(r.Task, 200)), literal(r.Host), r.Status)
		return
	case r.StoppedAt > 0:
		a.paragraph("It stopped at step %d: **%s**. %s", r.StoppedAt, r.Failure.Reason.Words(), literal(r.Failure.Cause()))
	default:
		a.paragraph("It stopped: **%s**. %s", r.Failure.Reason.Words(), literal(r.Failure.Cause()))
	}
	a.differences(r.Failure.Differences)
	var nearest []string
	for _, candidate := range r.Failure.Candidates {
		nearest = append(nearest, literal(candidate.Words))
	}
	a.list("The nearest elements on the page:", firstOf(nearest, 5))
	if r.MayHaveWritten() {
		a.paragraph("**It has written to the site, or may have. Use the buttons on its page to try again, since they repeat no write.**")
	} else {
		a.paragraph("Nothing was written to the site, as far as Rote can see.")
	}
	a.paragraph("**What to do.** %s [Open the run](%s).", adviceFor(r.Failure.Reason), SubjectPath(chat.Subject{RunID: r.ID}))
}

func (a *account) differences(all []run.Difference) {
	shown := func(value string) string { return literal(cmp.Or(clip.Runes(value, 200), "nothing")) }
	var fields []string
	for _, d := range firstOf(all, 10) {
		fields = append(fields, fmt.Sprintf("%s: expected %s, and the page would have sent %s", shown(d.Field), shown(d.Expected), shown(d.Sent)))
	}
	a.list("The write was held because of these fields. On the run's page, press “Accept” or “May vary” for each that is right:", fields)
}

func (a *account) log(log chat.Attachment) {
	a.paragraph("### %s", literal(log.Label))
	lines := errorLines(log.Content, 12)
	if slices.ContainsFunc(strings.Split(log.Content, "\n"), func(line string) bool { return severity(line) > 0 }) {
		a.paragraph("What it says went wrong:")
	} else {
		a.paragraph("No line reads like an error. It ends:")
	}
	a.paragraph("%s", markdown.Fence("", strings.Join(lines, "\n")))
}

// conversation tells how things stood after an event, or with 0 at the end.
func (a *account) conversation(log tracker.Log, seq int) {
	heading := "### The conversation at its end"
	if seq > 0 {
		log, heading = log.UpTo(seq), "### The conversation at that point"
	}
	state, fallbacks := log.State(), 0
	var facts, slots []string
	for _, fact := range []struct {
		name  string
		value *string
	}{
		{"Latest message", state.LatestMessage}, {"Latest action", state.LatestAction}, {"Active flow", state.ActiveFlow},
		{"Active form", state.ActiveLoop}, {"Next action", state.FollowupAction},
	} {
		if fact.value != nil && *fact.value != "" {
			facts = append(facts, fact.name+": "+literal(clip.Runes(*fact.value, 200)))
		}
	}
	for _, name := range state.SlotNames() {
		if value := string(state.Slots[name]); value != "null" {
			slots = append(slots, name+" = "+clip.Runes(value, 60))
		}
	}
	if len(slots) > 0 {
		facts = append(facts, "Slots: "+literal(clip.Runes(strings.Join(slots, ", "), 600)))
	}
	for _, entry := range log.Entries {
		if entry.IsFallback() {
			fallbacks++
		}
	}
	a.list(heading, append(facts, count(len(log.Entries), "event")+", with "+count(fallbacks, "sign")+" of a fallback"))
}

// files lists what changed, and in each file the first line with each name in question.
func (a *account) files(modified, all []assistant.File, f focus) {
	const most = 8
	var changed, mentions []string
	for _, file := range firstOf(f.rank(modified), most) {
		changed = append(changed, literal(file.Path)+": "+cmp.Or(string(file.Change), "named in the log"))
	}
	a.list("### Modified files", changed)
	for _, file := range firstOf(f.rank(all), most) {
		shown := map[string]bool{}
		for i, line := range strings.Split(file.Content, "\n") {
			if name := f.pointsAt(file, i+1, line); name != "" && !shown[name] {
				shown[name] = true
				mentions = append(mentions, fmt.Sprintf("%s, line %d: %s", literal(file.Path), i+1, literal(clip.Runes(strings.TrimSpace(line), 120))))
			}
		}
	}
	a.list("### Where to look", firstOf(mentions, most))
}
