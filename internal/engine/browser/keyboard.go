package browser

import (
	"cmp"
	"context"
	"errors"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"rote/internal/model/skill"
)

// Keyboard types into the tab that is in use.
type Keyboard struct{ tabs *Tabs }

// ErrNotAField means that an element cannot take what a step wants to give it.
var ErrNotAField = errors.New("the element cannot take this input")

// Fill replaces what a field holds. The text arrives as one edit between a key's down and up, so a page that saves on each edit
// never sees half of it. With byKey it is typed key by key, for fields that only understand that.
// It returns ErrStale only before anything was typed.
func (k Keyboard) Fill(ctx context.Context, el *Element, text string, byKey bool) error {
	state, err := ask[string](ctx, el.world, "prepareTyping", el.handle)
	s := k.tabs.tab().session
	var replies []*reply
	switch {
	case err != nil:
		return err
	case state == "gone":
		return ErrStale
	case state == "unfocusable":
		return ErrNotAField
	case state == "picker":
		return sent(el.world.start("setPicker", el.handle, text).wait(ctx, nil))
	case state == "editor":
		replies = press(s, skill.Chord{Key: "a", Control: true})
	}
	switch last, _ := utf8.DecodeLastRuneInString(text); {
	case text == "":
		replies = append(replies, press(s, skill.Chord{Key: "Delete"})...)
	case byKey:
		for _, r := range text {
			replies = append(replies, press(s, skill.Chord{Key: string(r)})...)
		}
	default:
		down := keyEvent(skill.Chord{Key: string(last)})
		if last < ' ' { // a line break's key would submit the form
			down = input.DispatchKeyEventParams{Key: "Unidentified"}
		}
		down.Type, down.Text = input.DispatchKeyEventTypeRawKeyDown, ""
		up := down
		up.Type = input.DispatchKeyEventTypeKeyUp
		replies = append(replies, send(s, input.DispatchKeyEvent, down), send(s, input.InsertText, input.InsertTextParams{Text: text}), send(s, input.DispatchKeyEvent, up))
	}
	return sent(waitAll(ctx, replies...))
}

// Press presses a key on an element, or with a nil element on whatever has the focus.
func (k Keyboard) Press(ctx context.Context, el *Element, chord skill.Chord) error {
	if el != nil {
		switch state, err := ask[string](ctx, el.world, "focus", el.handle); {
		case err != nil || state == "gone":
			return cmp.Or(err, ErrStale)
		case state == "unfocusable":
			return ErrNotAField
		}
	}
	return sent(waitAll(ctx, press(k.tabs.tab().session, chord)...))
}

// sent ignores a document that went away after input was sent, since the input may be what made it go.
func sent(err error) error {
	if err = staleIfRefused(err); errors.Is(err, ErrStale) {
		return nil
	}
	return err
}

func press(s session, chord skill.Chord) []*reply {
	down := keyEvent(chord)
	up := down
	up.Type, up.Text, up.Commands = input.DispatchKeyEventTypeKeyUp, "", nil
	return []*reply{send(s, input.DispatchKeyEvent, down), send(s, input.DispatchKeyEvent, up)}
}

func keyEvent(chord skill.Chord) input.DispatchKeyEventParams {
	key := &kb.Key{Key: chord.Key, Text: chord.Key}
	if r, size := utf8.DecodeRuneInString(chord.Key); size < len(chord.Key) {
		for _, known := range kb.Keys {
			if known.Key == chord.Key && known.Code == chord.Key {
				key = known
			}
		}
	} else if known := kb.Keys[r]; known != nil && known.Key == chord.Key {
		key = known
	}
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: key.Key, Code: key.Code, Text: key.Text, WindowsVirtualKeyCode: key.Windows}
	for bit, held := range []bool{chord.Alt, chord.Control, chord.Meta, chord.Shift || key.Shift} {
		if held {
			event.Modifiers |= 1 << bit
		}
	}
	if chord.Alt || chord.Control || chord.Meta || len(chord.Key) > 1 && key.Code != "" && chord.Key != "Enter" {
		event.Type, event.Text = input.DispatchKeyEventTypeRawKeyDown, ""
	}
	if (chord.Control || chord.Meta) && chord.Key == "a" {
		event.Commands = []string{"selectAll"} // macOS does not map the shortcut by itself
	}
	return event
}
