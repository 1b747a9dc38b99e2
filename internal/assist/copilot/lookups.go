package copilot

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"rote/db"
	"rote/internal/assist/search"
	"rote/internal/format/markdown"
	"rote/internal/model/assistant"
	"rote/internal/model/chat"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

const (
	sourcesPerSearch = 3
	runsPerSearch    = 5
)

// looked tells the person what the model has read.
func (t *turn) looked(format string, args ...any) {
	words := clip.Runes(oneLine(fmt.Sprintf(format, args...)), 120)
	t.answer.change(func(m *chat.Message) { m.Lookups = append(m.Lookups, words) })
}

func (t *turn) searchDocuments(ctx context.Context, args arguments) (string, error) {
	if strings.TrimSpace(args.Query) == "" {
		return "", fault.Invalid("query", "is missing")
	}
	found, err := t.options.Search.Search(ctx, search.Query{AssistantID: t.assistant.ID, Messages: []string{args.Query}, Limit: sourcesPerSearch})
	if err != nil {
		t.options.Log.Warn("the copilot's search failed", "answer", t.answer.id, "error", err)
		return "", fault.New(fault.KindUnavailable, "the search failed")
	}
	t.looked("Searched for “%s”", args.Query)
	found = firstOf(found, max(args.maxTokens/leastUsefulTokens, 1))
	for i := range found {
		found[i].Content = ends(found[i].Content, args.maxTokens/len(found)-100)
	}
	text, err := render("documents", t.addSources(found))
	return cmp.Or(text, "No document matches."), err
}

func (t *turn) findRuns(ctx context.Context, args arguments) (string, error) {
	page, err := t.options.Runner.List(ctx, db.RunFilter{Search: args.Query, Status: args.Status, SkillID: args.SkillID, Limit: runsPerSearch})
	if err != nil {
		return "", err
	}
	t.looked("Listed runs")
	var out strings.Builder
	for _, r := range page.Items {
		if err := t.store.Chats.Tie(ctx, t.answer.chatID, db.ChatTie{RunID: r.ID}); err != nil {
			return "", err
		}
		t.drawOn(chat.Origin{Kind: chat.OriginRun, ID: r.ID})
		fmt.Fprintf(&out, "%s  %s  %s  %s  %s", r.ID, r.CreatedAt.UTC().Format(time.DateTime), r.Host, asJSON(clip.Runes(t.exchange.Mask(r.Task), 200)), r.Status)
		if r.Failure != nil {
			out.WriteString(": " + string(r.Failure.Reason))
		}
		out.WriteString("\n")
	}
	return cmp.Or(out.String(), "No run matches."), nil
}

func (t *turn) getRun(ctx context.Context, args arguments) (string, error) {
	report, err := t.reportOn(ctx, args.RunID)
	if err != nil {
		return "", err
	}
	about, err := t.copilot.loadSubject(ctx, args.RunID)
	if err != nil {
		return "", err
	}
	t.looked("Read the run “%s”", report.Task)
	text, err := render("run.tmpl", report)
	return text + "\n\nIts events:\n" + logExcerpt(timelineOf(about.log), max(args.maxTokens-tokensIn(text)-gapTokens, args.maxTokens/3)), err
}

func (t *turn) getSkill(ctx context.Context, args arguments) (string, error) {
	report, err := t.reportOnSkill(ctx, args.SkillID, 0, -1)
	if err != nil {
		return "", err
	}
	t.looked("Read the skill “%s”", cmp.Or(report.Wording, report.Host))
	return render("skill.tmpl", report)
}

func (t *turn) listCorrections(ctx context.Context, args arguments) (string, error) {
	host, err := skill.ParseHost(args.Host)
	if err != nil {
		return "", err
	}
	if err := t.tieToHost(ctx, host); fault.Is(err, fault.KindNotFound) {
		return "", fault.NotFound("There is no such host.")
	} else if err != nil {
		return "", err
	}
	all, err := t.options.Packs.ForHost(ctx, host)
	if err != nil {
		return "", err
	}
	t.looked("Read the corrections for %s", host)
	var out strings.Builder
	err = prompts.ExecuteTemplate(&out, "corrections", firstOf(all, maxCorrections))
	return count(len(all), "active correction") + out.String(), err
}

func (t *turn) file(path string) (assistant.File, bool) {
	path = strings.TrimPrefix(strings.TrimSpace(path), "./")
	if at := slices.IndexFunc(t.files, func(file assistant.File) bool { return file.Path == path }); at >= 0 {
		t.drawOn(originOf(t.files[at]))
		return t.files[at], true
	}
	return assistant.File{Path: path}, false
}

func (t *turn) readFile(_ context.Context, args arguments) (string, error) {
	file, ok := t.file(args.Path)
	if !ok {
		return "", fault.NotFound("The assistant has no such file.")
	}
	t.looked("Read %s", file.Path)
	lines := slices.Collect(strings.Lines(file.Content))
	first, tokensLeft := min(max(args.FromLine-1, 0), len(lines)), args.maxTokens-40
	last := first
	for ; last < len(lines); last++ {
		if tokensLeft -= tokensIn(lines[last]); tokensLeft < 0 && last > first {
			break
		}
	}
	return fmt.Sprintf("Lines %d to %d of %d:\n%s", first+1, last, len(lines), markdown.Fence("", strings.Join(lines[first:last], ""))), nil
}

func (t *turn) readEarlierAttachments(ctx context.Context, args arguments) (string, error) {
	var all []chat.Attachment
	for _, m := range slices.Backward(t.messages[:len(t.messages)-1]) {
		if len(m.Chips) == 0 || len(all) >= MaxAttachments {
			continue
		}
		attachments, err := t.exchange.Attachments(ctx, m)
		if err != nil {
			return "", err
		}
		t.drawOn(m.Origins()...)
		all = append(all, attachments...)
	}
	t.looked("Read the earlier attachments")
	for i := range all {
		all[i].Content = logExcerpt(all[i].Content, max(args.maxTokens/len(all)-2*pieceOverhead, leastUsefulTokens))
	}
	text, err := render("attached", all)
	return cmp.Or(text, "There are none."), err
}
