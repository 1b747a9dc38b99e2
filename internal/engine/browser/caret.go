package browser

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"

	"rote/internal/model/skill"
)

// Caret is in a field whose text is selected, so that typing replaces it.
type Caret struct {
	// FieldType is an <input>'s type, and empty for any other element.
	FieldType string

	el   *Element
	tab  session
	kind string
}

// Enter puts the caret in a field. With watch, the page notes what changes from then on, for BesideCaret.
func (k Keyboard) Enter(ctx context.Context, el *Element, watch bool) (Caret, error) {
	field, err := ask[struct{ State, Kind, Type string }](ctx, el.world, "prepareTyping", el.handle, watch)
	switch {
	case err != nil:
		return Caret{}, err
	case field.State == "gone":
		return Caret{}, ErrStale
	case field.State == "unfocusable":
		return Caret{}, ErrNotAField
	}
	return Caret{FieldType: field.Type, el: el, tab: k.tabs.tab().session, kind: field.Kind}, nil
}

// Plain reports whether the field is an ordinary one: no picker, no editor, and without suggestions.
func (c Caret) Plain() bool { return c.kind == "plain" }

// InEditor reports whether the field only brings the keys to an editor, which keeps the text and draws it.
func (c Caret) InEditor() bool { return c.kind == "editor" }

// Type replaces what the field holds. It never returns ErrStale, since something may have been typed.
func (c Caret) Type(ctx context.Context, text string, keys skill.Keys) error {
	if c.kind == "picker" {
		return sent(c.el.world.start("setPicker", c.el.handle, text).wait(ctx, nil))
	}
	var replies []*reply
	if c.InEditor() {
		replies = press(c.tab, skill.Chord{Key: "a", Control: true})
	}
	switch {
	case text == "":
		return sent(waitAll(ctx, append(replies, press(c.tab, skill.Chord{Key: "Delete"})...)...))
	case keys == skill.KeyByKey:
		return sent(c.typeKeyByKey(ctx, text, replies))
	case keys == skill.EveryKey:
		return c.TypeEveryKey(ctx, text, func() bool { return true })
	}
	text, err := c.preload(ctx, text)
	if err != nil || text == "" {
		return sent(err)
	}
	last, _ := utf8.DecodeLastRuneInString(text)
	down := keyEvent(skill.Chord{Key: string(last)})
	if last < ' ' { // a line break's key would submit the form
		down = input.DispatchKeyEventParams{Key: "Unidentified"}
	}
	down.Type, down.Text = input.DispatchKeyEventTypeRawKeyDown, ""
	return sent(waitAll(ctx, append(replies, c.edit(down, text)...)...))
}

// preload gives a field a text of many lines at once, and returns what is left to type. The page hears of a textarea's with that edit.
// Chromium lays the field out again for each line that is typed, so that the time grows with the square of their number.
func (c Caret) preload(ctx context.Context, text string) (rest string, err error) {
	const manyLines = 200
	if c.InEditor() || strings.Count(text, "\n") < manyLines {
		return text, nil
	}
	call, head := "pasteLines", strings.ReplaceAll(text, "\r\n", "\n")
	if c.Plain() {
		_, size := utf8.DecodeLastRuneInString(head)
		call, head, rest = "preloadLines", head[:len(head)-size], head[len(head)-size:]
	}
	if loaded, err := ask[bool](ctx, c.el.world, call, c.el.handle, head); !loaded {
		return text, err
	}
	return rest, nil
}

// edit sends a text as one edit, between a key's down and up.
func (c Caret) edit(down input.DispatchKeyEventParams, text string) []*reply {
	up := down
	up.Type, up.Text = input.DispatchKeyEventTypeKeyUp, ""
	return []*reply{
		send(c.tab, input.DispatchKeyEvent, down),
		send(c.tab, input.InsertText, input.InsertTextParams{Text: text}),
		send(c.tab, input.DispatchKeyEvent, up),
	}
}

func (c Caret) typeKeyByKey(ctx context.Context, text string, before []*reply) error {
	if err := waitAll(ctx, before...); err != nil {
		return err
	}
	for i, r := range text {
		if i > 0 {
			if err := c.el.world.start("readyForKey", c.el.handle).wait(ctx, nil); err != nil {
				return err
			}
		}
		if err := waitAll(ctx, press(c.tab, skill.Chord{Key: string(r)})...); err != nil {
			return err
		}
	}
	return nil
}

// TypeEveryKey presses a key for each character of a text. The first brings the whole text as one edit, and the others
// edit nothing, so a page that counts keys has them all, and one that reads the field never finds half a value.
// goOn is asked after the first key, and may call off the rest.
func (c Caret) TypeEveryKey(ctx context.Context, text string, goOn func() bool) error {
	first, size := utf8.DecodeRuneInString(text)
	if size == len(text) {
		return sent(waitAll(ctx, press(c.tab, skill.Chord{Key: text})...))
	}
	if err := c.el.world.start("guardKeys", c.el.handle, text).wait(ctx, nil); err != nil {
		return sent(err)
	}
	defer c.el.world.start("endKeys") // any later input follows a call to the script, and so this one
	if err := waitAll(ctx, c.edit(keyEvent(skill.Chord{Key: string(first)}), text)...); err != nil || !goOn() {
		return sent(err)
	}
	var replies []*reply
	for _, r := range text[size:] {
		replies = append(replies, press(c.tab, skill.Chord{Key: string(r)})...)
	}
	return sent(waitAll(ctx, replies...))
}

// HasCaret reports whether the caret is still in a field, also if the page has redrawn the field.
func (el *Element) HasCaret(ctx context.Context) (bool, error) {
	has, err := ask[bool](ctx, el.world, "hasCaret", el.handle)
	return has, sent(err)
}

// Leave takes the caret out of a field, if it is there, so that the browser tells the page of the change.
func (el *Element) Leave(ctx context.Context) error {
	return sent(el.world.start("leaveField", el.handle).wait(ctx, nil))
}

// Return puts the caret back in a field that was left.
func (el *Element) Return(ctx context.Context) error {
	return sent(el.world.start("focus", el.handle).wait(ctx, nil))
}

// Neighbour is how an element stands to the field that has the caret.
type Neighbour struct {
	// Answers is set if the page has brought up or changed the element since the caret came, as it does with suggestions.
	Answers bool
	IsField bool
	// LeadsAway is set for a link to another page.
	LeadsAway bool
}

// BesideCaret says how the element stands to the field that was entered last with watch.
func (el *Element) BesideCaret(ctx context.Context) (Neighbour, error) {
	neighbour, err := ask[Neighbour](ctx, el.world, "besideCaret", el.handle)
	return neighbour, sent(err)
}
