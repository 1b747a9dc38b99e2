package skill

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Notice is a small page without fields, which may only stand in the way of the one that a step needs.
type Notice struct {
	Text     string
	Headings []string
	Exits    []Exit
}

// Exit is a button or a link on a notice.
type Exit struct {
	Name     string
	Checksum Checksum
	// Address is where it leads without a script, and Posts is set if it sends a form by POST.
	Address string
	Posts   bool
}

var (
	goesOn = regexp.MustCompile(`(?i)^(?:(?:continue|proceed|go|take me|skip)(?: on| back)? to(?: \S+){1,3}|continue|proceed|get started|let['’]?s go|` +
		`weiter(?: zu[mr]? \S+)?|fortfahren|continuer|continuar|continua|doorgaan|продолжить|继续|続ける)$`)
	putsOff = regexp.MustCompile(`(?i)^(?:skip(?: (?:this|the )?(?:tour|intro|step|for now)?)?|not now|no,? thanks?(?: you)?|(?:maybe |remind me )?later|` +
		`(?:ok(?:ay)?,? )?got it|close|dismiss|später|überspringen|plus tard|más tarde)$`)
	// binding finds what a person must decide for themselves: an agreement, a payment, a loss, or a change of account.
	binding = regexp.MustCompile(`(?i)\b(?:terms|conditions|agree|accept|consent|acknowledg|polic(?:y|ies)|licen[cs]e|charge|billed|upgrade\b|subscri|trial|` +
		`(?:will|to|ing|this) (?:\S+ ){0,2}(?:delet|eras|remov|discard|overwrit|cancel)|permanently|lost\b|lose\b|` +
		`(?:sign|log)(?:ged|ed|ging|ing)?[ _-]?(?:you )?(?:out|off)|` +
		`agb|zustimm|stimmen sie|akzeptier|abmeld|lösch|déconne|supprim|términos|condiciones|acept|termini|accett|termos|aceit|voorwaarden)|` +
		`bedingungen|услови|соглас|同意|規約|条款|\p{Sc}\s?\d|\d\s?\p{Sc}`)
	// notesVisit finds the name of a query's field that is about the notice itself, or says where a visitor came from.
	notesVisit = regexp.MustCompile(`(?i)seen|skip|dismiss|continue|later|intro|tour|welcome|notice|splash|news$|whats.?new|onboard|^utm_|` +
		`^(?:ok|go|ack|read|done|next|from|ref|source|_|t)$`)
	// objects finds a site's objection or question, which going on would overrule.
	objects = regexp.MustCompile(`(?i)^error|\b(?:are you sure|warning|error (?:has )?occurred|went wrong|failed|could not|cannot|already|duplicate|not saved|unsaved|anyway|fehler|erreur)`)
)

// ExitRank orders the names that only leave a notice, the most harmless first. It is 0 for any other name, and on a notice that binds or objects.
func ExitRank(name, text string) int {
	name = strings.Trim(name, " .!…>›»→")
	switch {
	case binding.MatchString(text), binding.MatchString(name), objects.MatchString(text):
		return 0
	case putsOff.MatchString(name):
		return 1
	case goesOn.MatchString(name):
		return 2
	}
	return 0
}

// ChooseExit picks the control that leaves a notice and does nothing else. want is the target that the notice keeps out of sight, if any.
// isOnTheWay says whether an address is one that the run was going to anyway, since any other link may write.
func ChooseExit(notice Notice, want *Target, values Values, isOnTheWay func(address string) bool) (int, bool) {
	if values.AppearIn(notice.Text) || want != nil && notice.isPageOf(want) {
		return 0, false
	}
	best, bestRank := 0, 0
	for i, exit := range notice.Exits {
		rank := ExitRank(exit.Name, notice.Text)
		leadsAway := exit.Address != "" && (!isOnTheWay(exit.Address) || binding.MatchString(WithoutOrigin(exit.Address)))
		// A skill that did not note its target's neighbours cannot tell this from a button that skips a record.
		maySkipRecord := rank == 1 && exit.Address == "" && want != nil && want.Hints.Among == 0
		if rank == 0 || exit.Posts || leadsAway || maySkipRecord {
			continue
		}
		if bestRank == 0 || rank < bestRank {
			best, bestRank = i, rank
		}
	}
	return best, bestRank != 0
}

// OnlyNotesVisit reports whether an address is another with no more added to its query than that a notice was seen.
// Any other addition may be a choice that the site stores, as in ?sharing=on.
func OnlyNotesVisit(address, place string) bool {
	known := queryOf(place)
	for name, values := range queryOf(address) {
		if !slices.Equal(known[name], values) && !notesVisit.MatchString(name) {
			return false
		}
	}
	return true
}

func queryOf(address string) url.Values {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil
	}
	return parsed.Query()
}

// isPageOf reports whether a notice is rather a target's own page, which has lost the target.
func (n Notice) isPageOf(target *Target) bool {
	heading := wordsOf(target.Hints.Section)
	hasHeading := slices.ContainsFunc(n.Headings, func(text string) bool { return len(heading) > 0 && slices.Equal(wordsOf(text), heading) })
	return hasHeading || slices.ContainsFunc(n.Exits, func(exit Exit) bool { return slices.Contains(target.Hints.Beside, exit.Checksum) })
}
