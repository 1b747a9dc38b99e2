package skill

import (
	"strings"
	"unicode/utf8"

	"rote/internal/platform/fault"
)

// Chord is a key with the modifiers that are held while it is pressed.
type Chord struct {
	// Key is one character, or a name as KeyboardEvent.key has it.
	Key                       string
	Alt, Control, Meta, Shift bool
}

const namedKeys = "Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight " +
	"F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"

var keyAliases = map[string]string{
	"return": "Enter", "esc": "Escape", "space": " ", "spacebar": " ", "del": "Delete", "pgup": "PageUp", "pgdn": "PageDown",
	"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
}

// ParseKey reads a key such as "Enter" or "Control+a".
func ParseKey(text string) (Chord, error) {
	var chord Chord
	modifiers := map[string]*bool{
		"alt": &chord.Alt, "control": &chord.Control, "ctrl": &chord.Control, "meta": &chord.Meta, "cmd": &chord.Meta, "shift": &chord.Shift,
		"option": &chord.Alt, "command": &chord.Meta,
	}
	key := text
	for {
		name, rest, _ := strings.Cut(key, "+")
		held := modifiers[strings.ToLower(name)]
		if held == nil || rest == "" {
			break
		}
		*held, key = true, rest
	}
	chord.Key = keyAliases[strings.ToLower(key)]
	if utf8.RuneCountInString(key) == 1 {
		chord.Key = key
	}
	for name := range strings.FieldsSeq(namedKeys) {
		if strings.EqualFold(name, key) {
			chord.Key = name
		}
	}
	if chord.Key == "" {
		return chord, fault.Invalid("key", "%.40q is not a key; use one character or a name such as Enter, Tab, ArrowDown or Control+a", text)
	}
	return chord, nil
}
