package skill

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// Greetings and thanks are politeness only beside punctuation: "Send thanks" is a task.
	greeting      = regexp.MustCompile(`(?i)^(?:hi|hey|hello)[\s\pZ]*[,!]`)
	closingThanks = regexp.MustCompile(strings.ReplaceAll(`(?i)[.,!?;。，！？] *`+
		`(?:many +thanks|thanks|thank +you|thx|merci|danke|gracias|grazie|спасибо|谢谢)(?: +(?:a +lot|(?:very|so) +much|in +advance))?(?: |[.!。！])*$`, " ", `[\s\pZ]`))

	openings = phrases("can you, could you, would you, will you, kindly, go ahead and, i want you to, i need you to, i'd like you to, " +
		"i would like you to, i want to, i need to, i'd like to, i would like to, veuillez")
	pleases = phrases("please, pls, plz, bitte, por favor, per favore, s'il vous plaît, s'il te plaît, alsjeblieft, lütfen, пожалуйста, будь ласка")
	// 请 is "please" unless it begins a word such as 请假, to ask for leave.
	afterQing = wordSet("求 假 帖 柬 客 教 款 愿 示")

	prepositions = wordSet("to from for with in on at of into as by about")
	// After these, or before a linking word, "a" is a label ("plan A", "the A record", "A to B") and not an article.
	beforeLabels = wordSet("the a an plan option type grade group class row column team tier vitamin variant section part block zone size series " +
		"model version press select choose pick")
	linkingWords = wordSet("to from for with in on at of into as by about and or not then now is instead only first again but before after")
	plural       = regexp.MustCompile(`[^siua]s$`)
)

func phrases(list string) [][]string {
	var all [][]string
	for phrase := range strings.SplitSeq(list, ",") {
		all = append(all, words(phrase))
	}
	return all
}

// leading returns the length of the phrase that the tokens begin with, or 0.
func leading(tokens []string, phrases [][]string) int {
	for _, phrase := range phrases {
		if len(tokens) >= len(phrase) && slices.Equal(tokens[:len(phrase)], phrase) {
			return len(phrase)
		}
	}
	return 0
}

func dropCourtesies(text string, first, last bool) string {
	if first {
		text = greeting.ReplaceAllString(text, "")
	}
	if last {
		text = closingThanks.ReplaceAllString(text, "")
	}
	return text
}

// dropFiller makes one pass over politeness and harmless articles.
func dropFiller(tokens []string) []string {
	if n := leading(tokens, openings); n > 0 {
		return tokens[n:]
	}
	kept := make([]string, 0, len(tokens))
	for i := 0; i < len(tokens); i++ {
		token, next := tokens[i], ""
		if i+1 < len(tokens) {
			next = tokens[i+1]
		}
		switch please := leading(tokens[i:], pleases); {
		case please > 0:
			i += please - 1
		case token == "请" && i == 0 && !afterQing[next]:
		case token == "then" && len(kept) > 0 && kept[len(kept)-1] == "and":
		case token == "then" && len(kept) > 0 && next != "":
			kept = append(kept, "and")
		case token == "the" && next != "" && next != "a":
		case (token == "a" || token == "an") && isArticle(kept, next):
		default:
			kept = append(kept, token)
		}
	}
	return kept
}

// isArticle accepts "a" only after a verb or a preposition, and before something that can be a singular noun.
func isArticle(before []string, next string) bool {
	if len(before) == 0 || next == "" || next == "a" || linkingWords[next] || plural.MatchString(next) ||
		next != Blank && !unicode.IsLetter([]rune(next)[0]) {
		return false
	}
	previous := before[len(before)-1]
	followsVerb := len(before) == 1 || before[len(before)-2] == "and"
	return prepositions[previous] || followsVerb && !beforeLabels[previous]
}
