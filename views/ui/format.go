package ui

import (
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"rote/internal/model/skill"
)

// Number groups a number's digits by thousands.
func Number(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// Count gives a number with its noun, as in "1 run" and "2,000 runs".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Duration may be negative, where replays took longer than their learning runs.
func Duration(ms int) string {
	if ms < 0 {
		return "−" + Duration(-ms)
	}
	switch seconds := ms / 1000; {
	case seconds == 0:
		return fmt.Sprintf("%d ms", ms)
	case seconds < 60:
		return fmt.Sprintf("%d.%d s", seconds, ms%1000/100)
	case seconds < 3600:
		return fmt.Sprintf("%d min %d s", seconds/60, seconds%60)
	default:
		return fmt.Sprintf("%s h %d min", Number(seconds/3600), seconds%3600/60)
	}
}

func ago(at, now time.Time) string {
	switch age := now.Sub(at); {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return fmt.Sprintf("%d min ago", int(age.Minutes()))
	case age < 24*time.Hour:
		return fmt.Sprintf("%d h ago", int(age.Hours()))
	case age < 14*24*time.Hour:
		return Count(int(age.Hours()/24), "day") + " ago"
	}
	return at.UTC().Format("2 Jan 2006")
}

// FileSize gives a size in the largest unit that fits.
func FileSize(bytes int) string {
	switch {
	case bytes < 1<<10:
		return Count(bytes, "byte")
	case bytes < 1<<20:
		return fmt.Sprintf("%d KB", bytes>>10)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20))
}

// Capital makes the first letter a capital.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Sentence dresses a service's message, which may be a clause, as a sentence.
func Sentence(text string) string {
	text = strings.TrimSpace(text)
	// A first word such as an address or a field's name keeps its case.
	if first, _, _ := strings.Cut(text, " "); !strings.ContainsAny(first, "/._") {
		text = Capital(text)
	}
	if text == "" || strings.ContainsAny(text[len(text)-1:], `.!?"]`) {
		return text
	}
	return text + "."
}

// A piece is a stretch of a skill's text, with the class of its chip if it is one.
type piece struct{ Text, Class string }

// A chip that fills a whole quotation takes the quotes' place.
var chipPattern = regexp.MustCompile(`“(?:` + chipText + `)”|` + chipText)

// A gap, such as ‹…› or ‹#›, has no letter and is no chip.
const chipText = `‹[^‹›\n]{0,100}\pL[^‹›\n]{0,100}›|\{\{(?:secret|totp):[\w.-]+\}\}`

var chipWords = strings.NewReplacer("“", "", "”", "", "{{secret:", "secret ", "{{totp:", "one-time code from ", "}}", "")

func splitChips(text string) []piece {
	var pieces []piece
	from := 0
	for _, at := range chipPattern.FindAllStringIndex(text, -1) {
		chip := piece{Text: chipWords.Replace(text[at[0]:at[1]]), Class: "chip"}
		if !strings.HasPrefix(chip.Text, "‹") {
			chip.Class = "chip secret"
		}
		pieces = append(pieces, piece{Text: text[from:at[0]]}, chip)
		from = at[1]
	}
	return append(pieces, piece{Text: text[from:]})
}

// Cost has no currency sign, since prices may be set in any currency.
func Cost(amount float64) string {
	if amount >= 1 {
		return fmt.Sprintf("%.2f", amount)
	}
	return fmt.Sprintf("%.4f", amount)
}

// ShellQuote makes one word of any text for a POSIX shell.
func ShellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// SkillName is a skill's task with its inputs' labels.
func SkillName(s skill.Skill) string {
	if s.Title == "" {
		return "A memory-only skill that this process does not hold"
	}
	return s.Title
}

// Share gives a fraction of a picture as a length in SVG.
func Share(fraction float64) string { return fmt.Sprintf("%.2f%%", 100*fraction) }
