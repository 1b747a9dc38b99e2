package mention

import (
	"encoding/hex"
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// cut is how clearly a word begins at some letter.
type cut uint8

const (
	noCut cut = iota
	// softCut is a change of case, or one between letters and digits, as in AnnLee2.
	softCut
	hardCut
)

// letters is a text reduced to its letters and digits, in lower case and without accents.
type letters struct {
	folded string
	// at has an entry for each byte of folded, and one for its end.
	at []letter
}

type letter struct {
	// start and end are the bytes of the original text that it came from.
	start, end int32
	cut        cut
	// gap is the character that stood before it, if only one did. Several count as a space.
	gap byte
}

// spelling chooses between two ways of reading what is ambiguous.
type spelling struct {
	// digraphs reads ü as ue and å as aa, and not as u and a.
	digraphs bool
	// lineEscapes reads \n, \r and \t as white space, which they are in JSON and are not in C:\notes.
	lineEscapes bool
}

const (
	// tatweel stretches an Arabic word.
	tatweel   = '\u0640'
	diaeresis = '\u0308'
	// apostrophes are those that Unicode counts as letters.
	apostrophes = "ʻʼ"
)

var (
	// plainLetters are those whose accent Unicode does not take apart, and the Arabic ones that keyboards spell in two ways.
	plainLetters = map[rune]string{
		'ß': "ss", 'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'þ': "th", 'æ': "ae", 'œ': "oe", 'ħ': "h", 'ŧ': "t", 'ŋ': "n", 'ə': "e",
		'ی': "ي", 'ى': "ي", 'ک': "ك",
	}
	digraphs = map[rune]string{diaeresis: "e", '\u030a': "a", 'ø': "oe", 'đ': "dj"}

	escape = regexp.MustCompile(`^(?:(?:%[0-9a-fA-F]{2}){1,4}|\\{1,4}u[0-9a-fA-F]{4}|&#?\w{2,8};)`)
)

func read(text string, how spelling) letters {
	folded := make([]byte, 0, len(text))
	at := make([]letter, 0, len(text)+1)
	var previous rune
	gap := byte(' ')
	for i := 0; i < len(text); {
		r, size := decode(text[i:], how)
		here := letter{start: int32(i), end: int32(i + size), gap: gap} //nolint:gosec // a text is read a window at a time
		i += size
		switch {
		case unicode.Is(unicode.Cf, r), r == tatweel: // a soft hyphen or the like, which nobody reads
			continue
		case !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark), strings.ContainsRune(apostrophes, r):
			gap = widened(gap, r)
			continue
		case gap != 0:
			here.cut = hardCut
		default:
			next, _ := utf8.DecodeRuneInString(text[i:])
			here.cut = cutBetween(previous, r, next)
		}
		folded = appendFolded(folded, r, how)
		if len(folded) == len(at) && len(at) > 0 && gap == 0 { // an accent belongs to the letter before it
			at[len(at)-1].end = here.end
		}
		for len(at) < len(folded) {
			at = append(at, here)
			here.cut, here.gap, gap = noCut, 0, 0
		}
		if !unicode.IsMark(r) {
			previous = r
		}
	}
	return letters{string(folded), append(at, letter{cut: hardCut, gap: ' '})}
}

// widened returns the gap that a further character makes.
func widened(gap byte, r rune) byte {
	if gap != 0 || r <= 0 || r >= utf8.RuneSelf {
		return ' '
	}
	return byte(r)
}

// decode returns the first character of a text, which may be escaped as in an address, in JSON or in HTML.
func decode(text string, how spelling) (r rune, size int) {
	if !strings.ContainsRune(`%\&`, rune(text[0])) {
		return utf8.DecodeRuneInString(text)
	}
	escaped := escape.FindString(text)
	switch {
	case escaped == "":
		if how.lineEscapes && len(text) > 1 && text[0] == '\\' && strings.ContainsRune("nrt", rune(text[1])) {
			return ' ', 2
		}
	case escaped[0] == '%':
		raw, _ := hex.DecodeString(strings.ReplaceAll(escaped, "%", "")) // the pattern has checked it
		r, size = utf8.DecodeRune(raw)
		return r, size * len("%00")
	case escaped[0] == '\\':
		code, _ := strconv.ParseUint(escaped[len(escaped)-4:], 16, 16)
		return rune(code), len(escaped)
	default:
		if plain := []rune(html.UnescapeString(escaped)); len(plain) == 1 {
			return plain[0], len(escaped)
		}
	}
	return rune(text[0]), 1
}

func appendFolded(folded []byte, r rune, how spelling) []byte {
	if r < utf8.RuneSelf {
		return utf8.AppendRune(folded, unicode.ToLower(r))
	}
	for _, part := range norm.NFKD.String(string(r)) {
		part = unicode.ToLower(unicode.ToUpper(part))
		switch {
		case how.digraphs && digraphOf(folded, part) != "":
			folded = append(folded, digraphOf(folded, part)...)
		case unicode.IsDigit(part):
			folded = append(folded, plainDigit(part))
		case plainLetters[part] != "":
			folded = append(folded, plainLetters[part]...)
		case !isAccent(part):
			folded = utf8.AppendRune(folded, part)
		}
	}
	return folded
}

// digraphOf returns the letters that may stand for a character, or "". Müller is also Mueller, but Zoë is never Zoee.
func digraphOf(before []byte, r rune) string {
	last, _ := utf8.DecodeLastRune(before)
	if r == diaeresis && !strings.ContainsRune("aou", last) {
		return ""
	}
	return digraphs[r]
}

// plainDigit returns the ASCII form of any script's digit. Unicode keeps digits in runs of ten, from zero.
func plainDigit(r rune) byte {
	var below byte
	for unicode.IsDigit(r - 1 - rune(below)) {
		below++
	}
	return '0' + below%10
}

// isAccent covers the marks that writers leave out: Latin, Greek and Cyrillic accents, and Hebrew and Arabic vowels.
func isAccent(r rune) bool { return unicode.Is(unicode.Mn, r) && r < 0x700 }

func cutBetween(previous, r, next rune) cut {
	switch {
	case unicode.IsMark(r):
		return noCut
	case unspaced(previous) || unspaced(r):
		return hardCut
	case unicode.IsDigit(previous) != unicode.IsDigit(r):
		return softCut
	case unicode.IsUpper(r) && (unicode.IsLower(previous) || unicode.IsLower(next)):
		return softCut
	}
	return noCut
}

// unspaced reports whether a character belongs to a script in which a word may end anywhere. Korean joins particles to names.
func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 &&
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

func (l letters) isDigit(i int) bool {
	return i >= 0 && i < len(l.folded) && l.folded[i] >= '0' && l.folded[i] <= '9'
}

// digitsFrom counts the digits of one group, from a place forwards or, with a step of -1, backwards.
func (l letters) digitsFrom(i, step int) (count int) {
	for ; l.isDigit(i); i += step {
		count++
		if l.at[max(i, i+step)].cut != noCut {
			break
		}
	}
	return count
}

// insideNumber reports whether the gap before a place is that of 1.200, 1,200 or 10:30. A comma between longer numbers makes a list.
func (l letters) insideNumber(i int) bool {
	const group = 3
	if !l.isDigit(i-1) || !l.isDigit(i) {
		return false
	}
	if l.at[i].gap == ',' {
		return l.digitsFrom(i-1, -1) <= group && l.digitsFrom(i, 1) <= group
	}
	return l.at[i].gap == '.' || l.at[i].gap == ':'
}
