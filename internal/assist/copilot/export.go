package copilot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rote/internal/format/markdown"
	"rote/internal/model/chat"
)

// References lists the sources that an answer cites, by their number.
func References(answer chat.Message) []chat.Source {
	if len(answer.Sources) == 0 {
		return nil
	}
	cited := markdown.Citations(answer.Text)
	return slices.DeleteFunc(slices.Clone(answer.Sources), func(source chat.Source) bool { return !slices.Contains(cited, source.Index) })
}

// Markdown writes a chat as a document. origin makes the addresses of Rote's own pages absolute.
func (t Thread) Markdown(origin string) string {
	var out account
	out.WriteString("# " + literal(cmp.Or(t.Title, "New chat")))
	for _, m := range t.Messages {
		if m.Role != chat.RoleCopilot {
			out.paragraph("## You · %s", m.CreatedAt.UTC().Format("2 Jan 2006, 15:04 UTC"))
			out.paragraph("> %s", strings.ReplaceAll(questionText(m.Message), "\n", "\n> "))
			var attached []string
			for _, chip := range m.Chips {
				attached = append(attached, literal(chip.Label))
			}
			out.list("Attached:", attached)
			continue
		}
		out.answer("## Copilot", m.Message, origin)
		for _, try := range m.OtherTries {
			out.answer("### Another try", try, origin)
		}
	}
	return out.String() + "\n"
}

func (a *account) answer(heading string, m chat.Message, origin string) {
	a.paragraph("%s\n\n%s", heading, closeFence(m.Text))
	if m.Failure != nil {
		a.paragraph("**Unfinished.** %s", literal(m.Failure.Detail))
	}
	for _, p := range m.Proposals {
		a.paragraph("Proposed (%s): %s\n\n%s", p.State, literal(p.Title), markdown.Fence("diff", p.Diff))
	}
	var sources []string
	for _, source := range References(m) {
		if strings.HasPrefix(source.URL, "/") {
			source.URL = origin + source.URL
		}
		sources = append(sources, fmt.Sprintf(`\[%d\] %s: <%s>`, source.Index, literal(source.Title), source.URL))
	}
	a.list("Sources:", sources)
	for _, note := range m.Notes {
		a.paragraph("*%s*", literal(note.Text))
	}
}

// closeFence keeps an answer that broke off inside a code block from swallowing the rest of the document.
func closeFence(text string) string {
	if strings.Count("\n"+text, "\n```")%2 == 1 {
		return text + "\n```"
	}
	return text
}
