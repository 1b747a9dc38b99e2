package erasure

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"rote/internal/model/chat"
	"rote/internal/model/correction"
	"rote/internal/model/run"
)

// A chat has copies of logs, files and documents among Rote's own prose. The copies stand in fences, under Rote's headings.
var (
	// ownSections are Rote's own, or have the documents, which the evidence also lists one by one.
	ownSections = []string{"# Sources", "# Not shown", "### Matching documents"}
	// copiedSections repeat an attachment, or the run or the conversation that the chat is tied to. Those are searched themselves.
	copiedSections = []string{"# conversation_history", "# current_state", "# The state just after", "# Attached"}
)

// message reads a question or an answer. An answer that no model wrote is Rote's own account.
func (r *reader) message(body chat.Body, isAnswer bool) {
	if isAnswer && body.Model == "" {
		r.prose(body.Text, true)
		r.documentExcerpts(body)
		body.Text = ""
	}
	r.typed(body)
}

// documentExcerpts reads the lines in which an account quotes the documents of builders.
func (r *reader) documentExcerpts(body chat.Body) {
	_, list, _ := strings.Cut(body.Text, "### Matching documents\n\n")
	for i, line := range strings.Split(list, "\n") {
		if i < len(body.Sources) && !inManual(body.Sources[i]) {
			r.said(line)
		}
	}
}

func inManual(source chat.Source) bool { return strings.HasPrefix(source.URL, "/manual") }

func (r *reader) readOfChat(record any) {
	switch record := record.(type) {
	case chat.Chip:
		if record.Type != "event" { // an event's label is its kind, and the start of its text
			r.name(record.Label)
		}
	case chat.Attachment:
		r.attachment(record)
	case chat.Source:
		if !inManual(record) {
			r.said(record.Title)
			r.address(strings.TrimPrefix(record.URL, "/documents"))
		}
	case chat.Document:
		if !inManual(record.Source) {
			r.lines(record.Content)
		}
	case chat.Evidence:
		r.prose(record.LastMessage, false)
	case chat.ToolUse:
		r.toolArguments(record.Arguments)
		r.toolResult(record)
	}
}

func (r *reader) attachment(attachment chat.Attachment) {
	ofRun := strings.HasPrefix(attachment.Link, "/runs/")
	var event run.Event
	switch {
	case ofRun && json.Unmarshal([]byte(attachment.Content), &event) == nil:
		r.typed(event)
	case ofRun:
		r.sentence(attachment.Content)
	case attachment.Type == "event":
		r.tracker(attachment.Content)
	default:
		r.lines(attachment.Content)
	}
}

func (r *reader) toolArguments(arguments string) {
	gjson.Parse(arguments).ForEach(func(name, value gjson.Result) bool {
		switch {
		case name.Str == "corrected_target":
			r.target(value.Raw)
		case name.Str == "status", name.Str == "host", value.Type == gjson.Number: // these pick among Rote's own things
		default:
			r.jsonValue(value)
		}
		return true
	})
}

// target reads an element's description in JSON, most of which is markup.
func (r *reader) target(text string) {
	var target correction.Target
	if json.Unmarshal([]byte(text), &target) != nil {
		r.said(text)
	}
	r.typed(target)
}

var endingTarget = regexp.MustCompile(`\{"(?:role|name|css|mark|tag)":.*\}\s*$`)

// report reads Rote's account of a run, a skill or corrections. Its lines are read apart, so that a stray quotation mark
// cannot make a quotation of Rote's own words.
func (r *reader) report(text string) {
	for line := range strings.Lines(text) {
		target := endingTarget.FindString(line)
		r.sentence(strings.TrimSuffix(line, target))
		r.target(target)
	}
}

func (r *reader) toolResult(use chat.ToolUse) {
	switch use.Name {
	case "search_documents", "read_earlier_attachments": // the documents and the attachments are searched themselves
	case "read_file":
		r.lines(use.Result)
	default:
		r.report(use.Result)
		r.mixed(use.Result)
	}
}

// prose reads a prompt or an account, line by line. Only an account has what was said outside its fences too.
func (r *reader) prose(text string, isAccount bool) {
	var section, fence string
	var fenced strings.Builder
	for line := range strings.Lines(text) {
		switch {
		case fence != "" && strings.TrimSpace(line) == fence:
			r.fenced(section, fenced.String())
			fence = ""
			fenced.Reset()
		case fence != "":
			fenced.WriteString(line)
		case strings.HasPrefix(line, "```"):
			fence = line[:len(line)-len(strings.TrimLeft(line, "`"))]
		case strings.HasPrefix(line, "# "), strings.HasPrefix(line, "### "):
			section = line
		case beginsWithAny(section, ownSections):
		case isAccount, strings.HasPrefix(line, "## "), strings.HasPrefix(line, "This chat is about"):
			r.mixed(line)
		}
	}
}

func (r *reader) fenced(section, text string) {
	switch {
	case beginsWithAny(section, ownSections), beginsWithAny(section, copiedSections):
	case strings.HasPrefix(section, "# The run"):
		r.report(text)
	default:
		r.lines(text)
	}
}

func beginsWithAny(text string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
