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
