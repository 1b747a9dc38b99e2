// Package say builds Rote's sentences, and keeps what they quote apart from Rote's own words.
package say

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Text is a sentence of Rote's, or a part of one. The zero Text is empty.
type Text struct {
	plain  string
	quotes []string
}

// Own marks a string as a word of Rote's, such as a role, a method or an action.
type Own string

// Worded is a value that has words of its own, such as a step or a target.
type Worded interface{ Words() Text }

// Textf formats as fmt.Sprintf does. Each argument is recorded as a quotation unless it is a number, an Own, a Text or Worded,
// so a text that nobody thought about counts as somebody else's.
func Textf(format string, args ...any) Text {
	text := Text{plain: fmt.Sprintf(format, args...)}
	for _, arg := range args {
		switch arg := arg.(type) {
		case Own, int, float64, time.Duration:
		case Text:
			text.quotes = append(text.quotes, arg.quotes...)
		case Worded:
			text.quotes = append(text.quotes, arg.Words().quotes...)
		default:
			text.quotes = append(text.quotes, fmt.Sprint(arg))
		}
	}
	return text
}

// Quote is a text that is wholly somebody else's.
func Quote(text string) Text { return Textf("%s", text) }

// Stored is a text whose quotations were kept beside it.
func Stored(plain string, quotes []string) Text { return Text{plain: plain, quotes: quotes} }

// Join puts texts in a row.
func Join(texts []Text, separator Own) Text {
	return Text{plain: strings.Join(Strings(texts), string(separator)), quotes: Quotes(texts...)}
}

// Strings returns each text as people read it.
func Strings(texts []Text) []string {
	var plain []string
	for _, text := range texts {
		plain = append(plain, text.plain)
	}
	return plain
}

// Quotes returns what people, sites and models said in the texts. It is never nil.
func Quotes(texts ...Text) []string {
	quotes := []string{}
	for _, text := range texts {
		quotes = append(quotes, text.quotes...)
	}
	return quotes
}

func (t Text) String() string { return t.plain }

// IsEmpty reports whether the text says nothing.
func (t Text) IsEmpty() bool { return t.plain == "" }

// Addf returns the text with more words after it.
func (t Text) Addf(format string, args ...any) Text {
	more := Textf(format, args...)
	return Text{plain: t.plain + more.plain, quotes: slices.Concat(t.quotes, more.quotes)}
}

// Capital returns the text as it stands at the start of a sentence.
func (t Text) Capital() Text {
	if first, size := utf8.DecodeRuneInString(t.plain); size > 0 {
		t.plain = string(unicode.ToUpper(first)) + t.plain[size:]
	}
	return t
}

// Masked returns the text with its words and each quotation passed through mask.
func (t Text) Masked(mask func(string) string) Text {
	masked := Text{plain: mask(t.plain)}
	for _, quote := range t.quotes {
		masked.quotes = append(masked.quotes, mask(quote))
	}
	return masked
}
