package copilot

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"sync"

	"rote/db"
	"rote/internal/assist/door"
	"rote/internal/assist/search"
	"rote/internal/model/assistant"
	"rote/internal/model/chat"
	"rote/internal/platform/clip"
)

const (
	sourcesPerTurn = 5
	logsPerTurn    = 3
)

// turn is the work of one answer, and what it is made from.
type turn struct {
	copilot *Copilot
	options Options
	store   *db.DB

	answer   *liveAnswer
	exchange *door.Exchange
	// messages are the chat so far, with one answer to each question. The last is the question, which has these attachments.
	messages    []chat.Message
	attachments []chat.Attachment
	subject     subject
	assistant   assistant.Assistant

	query        []string
	found        []search.Result
	searchFailed bool
	// report is set if the subject is a run.
	report *runReport
	files  []assistant.File
	// modified and logs are for an internal request and for a user's message, in that order.
	modified []assistant.File
	logs     []assistant.Log
	// lacksManual is set for a Rasa assistant that has no Rasa manual.
	lacksManual bool

	evidence chat.Evidence
	// proposed has the title and diff of each proposal so far.
	proposed []string
}

func (t *turn) question() chat.Message { return t.messages[len(t.messages)-1] }

func (t *turn) internal() bool { return t.question().Role == chat.RoleInternal }

func (t *turn) run(ctx context.Context) error {
	if err := checkMessages(t.messages); err != nil {
		return err
	}
	if err := t.admit(ctx); err != nil {
		return err
	}
	if err := t.gather(ctx); err != nil {
		return err
	}
	if t.searchFailed {
		t.answer.note(chat.Note{Text: "The search of the documents failed, so this answer has no sources."})
	}
	if t.lacksManual {
		t.answer.note(chat.Note{
			Text: "This is a Rasa assistant, and Rasa’s manual has not been added, so answers cannot cite it.",
			Link: "/assistants/" + url.PathEscape(t.assistant.ID) + "/documents?add=rasa", LinkLabel: "Add Rasa’s manual",
		})
	}
	if !t.copilot.HasModel() {
		t.answer.write(t.account(t.addSources(t.found)))
		return nil
	}
	if err := t.writePrompt(); err != nil {
		return err
	}
	return t.converse(ctx)
}

// admit leaves the turn with only those of its messages and attachments that pass the door.
func (t *turn) admit(ctx context.Context) (err error) {
	if t.exchange, err = t.options.Door.Open(ctx, ownerOf(ctx), t.messages); err != nil {
		return err
	}
	t.messages, t.evidence.Origins = t.exchange.Messages, []chat.Origin{}
	if t.attachments, err = t.exchange.Attachments(ctx, t.question()); err != nil {
		return err
	}
	if t.internal() && len(t.attachments) == 0 {
		return errNothingLeft
	}
	t.drawOn(t.question().Origins()...)
	if n := t.exchange.LeftOut; n > 0 {
		t.answer.note(chat.Note{Text: "Your admin’s rules left out " + count(n, "earlier message") + ", with any answer to it."})
	}
	if n := t.exchange.Withheld; n > 0 {
		t.answer.note(chat.Note{Text: "The model was not shown " + count(n, "earlier answer") + " that drew on something which has been deleted."})
	}
	if t.question().About.Deleted || len(t.attachments) < len(t.question().Chips) {
		t.answer.note(chat.Note{Text: "What the question was about has been deleted, in whole or in part, so this answer does without it."})
	}
	return nil
}

// drawOn records that the evidence holds copies, which go when their origins are deleted.
func (t *turn) drawOn(origins ...chat.Origin) {
	for _, origin := range origins {
		if origin != (chat.Origin{}) && !slices.Contains(t.evidence.Origins, origin) {
			t.evidence.Origins = append(t.evidence.Origins, origin)
		}
	}
}

// gather reads all that the answer may draw on.
func (t *turn) gather(ctx context.Context) (err error) {
	if about := t.question().About; t.subject.Subject != about {
		if t.subject, err = t.copilot.loadSubject(ctx, idOf(about)); err != nil {
			return err
		}
	}
	if t.subject.RunID != "" {
		if t.report, err = t.reportOn(ctx, t.subject.RunID); err != nil {
			return err
		}
	}
	t.query = queryOf(t.messages, t.clues(), t.options.QueryMessages)
	for _, m := range t.messages {
		if m.Gist != "" && slices.ContainsFunc(t.query, func(line string) bool { return strings.HasSuffix(line, m.Gist) }) {
			t.drawOn(m.Origins()...)
		}
	}
	var searching sync.WaitGroup
	defer searching.Wait()
	searching.Go(func() { t.retrieve(ctx) })
	if t.assistant.ID == "" {
		return nil
	}
	return t.gatherProject(ctx)
}

// retrieve never fails the answer.
func (t *turn) retrieve(ctx context.Context) {
	query := search.Query{AssistantID: t.assistant.ID, Messages: t.query, Limit: sourcesPerTurn}
	if t.internal() && t.assistant.Rasa {
		query.Scope = search.DocumentsOnly // Rote's manual knows nothing of a training
	}
	var err error
	if t.found, err = t.options.Search.Search(ctx, query); err == nil && t.assistant.Rasa {
		var has bool
		has, err = t.options.Search.HasRasaManual(ctx, t.assistant.ID)
		t.lacksManual = !has && err == nil
	}
	if err != nil && ctx.Err() == nil {
		t.options.Log.Warn("the copilot's search failed", "answer", t.answer.id, "error", err)
		t.found, t.searchFailed = nil, true
	}
}

func (t *turn) gatherProject(ctx context.Context) (err error) {
	project := t.options.Assistants
	if t.files, err = project.Files(ctx, t.assistant.ID); err != nil {
		return err
	}
	if t.internal() {
		t.modified, err = project.ModifiedFiles(ctx, t.assistant.ID, t.attachments[0].Content)
	} else {
		t.logs, err = project.Logs(ctx, t.assistant.ID, logsPerTurn)
	}
	return err
}

func isRemoved(file assistant.File) bool { return file.Change == assistant.FileRemoved }

// addSources numbers documents on from those that the answer has. A section that it has already keeps its number.
func (t *turn) addSources(found []search.Result) (added []chat.Document) {
	for _, result := range found {
		document := chat.Document{Source: chat.Source{Title: titleOfSource(result), URL: result.URL}, Content: result.Content}
		document.Title, document.Content = t.exchange.Mask(document.Title), t.exchange.Mask(document.Content)
		known := slices.IndexFunc(t.evidence.Documents, func(d chat.Document) bool { return d.URL == document.URL && d.Title == document.Title })
		if document.Index = known + 1; known < 0 {
			document.Index = len(t.evidence.Documents) + 1
			t.evidence.Documents = append(t.evidence.Documents, document)
			t.answer.change(func(m *chat.Message) { m.Sources = append(m.Sources, document.Source) })
		}
		added = append(added, document)
	}
	return added
}

func titleOfSource(result search.Result) string {
	if result.Heading == "" || strings.EqualFold(result.Heading, result.Title) {
		return clip.Runes(oneLine(result.Title), 200)
	}
	return clip.Runes(oneLine(result.Title+" › "+result.Heading), 200)
}
