package subject

import (
	"hash/fnv"
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// word is a word of a text, with the spaces and punctuation before it.
type word struct{ joint, text string }

// phrase is a text as its words, so that case, quotes and spacing do not count. tail is what follows the last word.
type phrase struct {
	words []word
	tail  string
}

// tidier gives each kind of quote and dash one spelling.
var tidier = strings.NewReplacer(
	"‘", "'", "’", "'", "‚", "'", "`", "'", "“", `"`, "”", `"`, "„", `"`, "«", `"`, "「", `"`, "」", `"`,
	"‐", "-", "–", "-", "—", "-", "−", "-",
)

// tidy returns a text as any site might have tidied it. An ellipsis becomes three points.
func tidy(text string) string {
	text = tidier.Replace(norm.NFKC.String(html.UnescapeString(text)))
	return strings.ToLower(strings.Join(strings.Fields(text), " "))
}

// unspaced are the scripts that are written without spaces. Each of their characters counts as a word.
var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar}

func parse(text string) phrase {
	var p phrase
	inWord := false
	for _, r := range tidy(text) {
		alone := unicode.In(r, unspaced...)
		switch {
		case !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			p.tail += string(r)
			inWord = false
		case inWord && !alone:
			p.words[len(p.words)-1].text += string(r)
		default:
			p.words = append(p.words, word{joint: p.tail, text: string(r)})
			p.tail, inWord = "", !alone
		}
	}
	return p
}

// jointAfter returns what follows a number of words.
func (p phrase) jointAfter(count int) string {
	if count < len(p.words) {
		return p.words[count].joint
	}
	return p.tail
}

func (p phrase) letters() string { return lettersOf(p.words) }

func lettersOf(words []word) string {
	var all strings.Builder
	for _, w := range words {
		all.WriteString(w.text)
	}
	return all.String()
}

func sameWords(a, b []word) bool {
	return slices.EqualFunc(a, b, func(x, y word) bool { return x.text == y.text })
}

// holds reports whether a text has each word of a value, if only inside a longer one, as a search's hit does.
func holds(text, value string) bool {
	letters, words := parse(text).letters(), parse(value).words
	return len(words) > 0 && !slices.ContainsFunc(words, func(w word) bool { return !strings.Contains(letters, w.text) })
}

// digest stands for a text in a skill. It is too short to give the text back.
func digest(text string) string {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(tidy(text))) // a hash takes any bytes
	return strconv.FormatUint(uint64(hash.Sum32()>>12), 36)
}

// wordDigest is digest for a word beside a value, where one number is as good as another.
func wordDigest(w word) string {
	if strings.ContainsFunc(w.text, unicode.IsDigit) {
		return "#"
	}
	return digest(w.text)
}
