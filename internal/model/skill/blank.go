package skill

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rote/internal/platform/secret"
)

// Blanker turns the steps of one run into templates, by putting a slot wherever its value had its effect.
// It must be given the steps in order, because typing a value changes what a later click on that text means.
type Blanker struct {
	slots []string
	typed []bool
	// inputs has the names by which a step may ask for a slot.
	inputs Inputs
	// masker knows every secret that a page may echo.
	masker *secret.Masker
	// named has the named secrets, which a target may need in order to be found again.
	named map[string]string
	// foldings is shared by all copies.
	foldings *foldings
}

// NewBlanker returns a Blanker for a task's values.
func NewBlanker(slots []string) *Blanker {
	return &Blanker{slots: slots, typed: make([]bool, len(slots)), masker: &secret.Masker{}, foldings: &foldings{}}
}

// Step blanks what a step was told to do. Its targets are blanked separately, once they have been described.
func (b *Blanker) Step(step Step) Step {
	target, to := b.inputs.targetToSlots(step.Target), b.inputs.targetToSlots(step.To)
	step.Target, step.To = nil, nil
	step = step.mapText(func(p part, text string) string {
		switch slot := slices.Index(b.slots, text); {
		case p == partURL && NamesSlot(text):
			return b.addressTemplate(encodeSlots(b.inputs.ToSlots(Literal(text))))
		case p == partURL:
			return b.URL(text)
		case slot >= 0 && text != "" && step.Action.Has(Ticks):
			return slotPlaceholder(slot, "")
		case slot >= 0 && strings.Contains(text, "{{"): // a value is only ever text
			return slotPlaceholder(slot, "")
		}
		return b.referToSecrets(b.text(b.referToSecretsOutsideSlots(b.inputs.ToSlots(Literal(text))), b.all()))
	})
	step.Target, step.To = target, to
	return step
}

// Text puts a slot wherever a template's literal text holds a value.
func (b *Blanker) Text(template string) string { return b.text(template, b.all()) }

// Selector does the same for the values that a selector quotes.
func (b *Blanker) Selector(css string) string { return b.selector(css, b.all(), Click) }

// Done notes the values that a blanked step typed.
func (b *Blanker) Done(step Step) {
	if !step.Action.Has(Types) {
		return
	}
	for _, slot := range slotsIn(step.Value) {
		if slot >= 0 && slot < len(b.typed) {
			b.typed[slot] = true
		}
	}
}

// longestPointer is the most bytes of a value that may identify an element. The page's script makes a pattern of each such value.
const longestPointer = utf8.UTFMax * MaxSlotLength

// Pointing returns the values that may identify a step's target: all but those that the step itself enters.
func (b *Blanker) Pointing(step Step) []string {
	var values []string
	for _, slot := range b.pointing(step) {
		if len(b.slots[slot]) <= longestPointer {
			values = append(values, b.slots[slot])
		}
	}
	return values
}

func (b *Blanker) pointing(step Step) []int {
	entered := slotsIn(step.Value + step.File)
	return slices.DeleteFunc(b.all(), func(slot int) bool { return slices.Contains(entered, slot) })
}

// Target blanks the target of a blanked step. offered says that the element is an option, or appeared after the last typing.
func (b *Blanker) Target(step Step, target *Target, offered bool) *Target {
	pointing := b.pointing(step)
	naming := slices.DeleteFunc(slices.Clone(pointing), func(slot int) bool { return b.typed[slot] && !offered })
	return target.mapText(partName, func(p part, text string) string {
		if p == partCSS {
			return b.selector(Inert(text), pointing, step.Action)
		}
		if p == partHint && b.holdsSecret(text) {
			return ""
		}
		text = b.hideEchoes(p, b.referToSecrets(Inert(text)))
		switch p {
		case partName:
			return b.text(text, naming)
		case partContext:
			return b.text(text, pointing)
		case partHint:
			// A hint is never worth keeping a skill out of the database for.
			if text = b.text(text, b.all()); secret.DetectInURL(text) != "" {
				return ""
			}
		}
		return text
	})
}

// URL blanks an address's path, query and route, and drops any other fragment. The origin never holds a slot.
func (b *Blanker) URL(address string) string {
	origin, rest := splitOrigin(Literal(address))
	rest, route, hasRoute := strings.Cut(dropFragment(b.referToSecretsInAddress(rest)), "#")
	blanked := origin + b.pathAndQuery(rest)
	if hasRoute {
		blanked += "#" + b.pathAndQuery(route)
	}
	return blanked
}

func (b *Blanker) pathAndQuery(text string) string {
	path, query, hasQuery := strings.Cut(text, "?")
	for slot, value := range b.slots {
		if strings.Contains(strings.Trim(value, "/"), "/") {
			path = replaceWhole(path, encode(value, "path"), slotPlaceholder(slot, "path"))
		}
	}
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		segments[i] = b.encoded(segment, "segment", url.PathUnescape)
	}
	if path = strings.Join(segments, "/"); !hasQuery {
		return path
	}
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		if name, value, ok := strings.Cut(pair, "="); ok {
			pairs[i] = name + "=" + b.encoded(value, "query", url.QueryUnescape)
		}
	}
	return path + "?" + strings.Join(pairs, "&")
}

// encoded blanks one encoded piece of an address. A piece without a slot keeps its own spelling.
func (b *Blanker) encoded(piece, encoding string, decode func(string) (string, error)) string {
	plain, err := decode(piece)
	if err != nil || placeholder.MatchString(piece) {
		return piece
	}
	blanked := b.text(Inert(plain), b.all())
	if !HasSlot(blanked) {
		return piece
	}
	blanked = MapLiterals(blanked, func(literal string) string { return encode(literal, encoding) })
	return bareSlot.ReplaceAllString(blanked, "$1|"+encoding+"}}")
}

var bareSlot = regexp.MustCompile(`(\{\{slot:\d+)\}\}`)

// shownInSelector is a quoted part of a selector that holds what a person sees, or a link's address.
var shownInSelector = regexp.MustCompile(`(\[(?:href|aria-label|title|alt)[*^$~]?=|:(?:has-text|text|text-is|contains)\(|\btext=)("[^"]*"|'[^']*')`)

// selector blanks a value that a selector quotes, as in [data-user="bob"], :has-text("Delete bob") or [href="/users/bob"].
func (b *Blanker) selector(css string, slots []int, action Action) string {
	if action.Has(Types) {
		slots = slices.DeleteFunc(slices.Clone(slots), func(slot int) bool { return b.typed[slot] })
	}
	for _, slot := range slots {
		for _, quote := range []string{`"`, `'`} {
			css = strings.ReplaceAll(css, quote+encode(b.slots[slot], "css")+quote, quote+slotPlaceholder(slot, "css")+quote)
		}
		css = shownInSelector.ReplaceAllStringFunc(css, func(match string) string {
			parts := shownInSelector.FindStringSubmatch(match)
			return parts[1] + replaceWhole(parts[2], encode(b.slots[slot], "css"), slotPlaceholder(slot, "css"))
		})
	}
	return css
}

// all lists the slots that have a value, longest first, so that "New York" is found before "York".
func (b *Blanker) all() []int {
	var slots []int
	for slot, value := range b.slots {
		if strings.TrimSpace(value) != "" && b.Traces(slot) {
			slots = append(slots, slot)
		}
	}
	slices.SortStableFunc(slots, func(x, y int) int { return len(b.slots[y]) - len(b.slots[x]) })
	return slots
}

func (b *Blanker) text(template string, slots []int) string {
	for _, slot := range slots {
		template = replaceWhole(template, b.slots[slot], slotPlaceholder(slot, ""))
	}
	return template
}

// MapLiterals changes the text between a template's placeholders.
func MapLiterals(template string, change func(string) string) string {
	var out strings.Builder
	from := 0
	for _, at := range placeholder.FindAllStringIndex(template, -1) {
		out.WriteString(change(template[from:at[0]]) + template[at[0]:at[1]])
		from = at[1]
	}
	return out.String() + change(template[from:])
}

// replaceWhole replaces a value in a template's literal text wherever it is not part of a longer word or number.
func replaceWhole(template, value, with string) string {
	return MapLiterals(template, func(literal string) string {
		var out strings.Builder
		from := 0
		for at := indexWhole(literal, value, 0); at >= 0; at = indexWhole(literal, value, from) {
			out.WriteString(literal[from:at] + with)
			from = at + len(value)
		}
		return out.String() + literal[from:]
	})
}

// ContainsWhole reports whether a value stands in a text other than as part of a longer word or number.
func ContainsWhole(text, value string) bool { return indexWhole(text, value, 0) >= 0 }

// IndexWhole returns where ContainsWhole finds a value, or -1.
func IndexWhole(text, value string) int { return indexWhole(text, value, 0) }

func indexWhole(text, value string, from int) int {
	for value != "" {
		at := strings.Index(text[from:], value)
		if at < 0 {
			break
		}
		at += from
		if !continues(text[:at], text[at:]) && !continues(text[:at+len(value)], text[at+len(value):]) {
			return at
		}
		from = at + 1
	}
	return -1
}

var (
	endsInSeparator     = regexp.MustCompile(`\d[.,:/-]$`)
	startsWithSeparator = regexp.MustCompile(`^[.,:/-]\d`)
)

// continues reports whether a cut between two texts falls inside a word, or inside a number, date or time.
func continues(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	return joinsWord(last) && joinsWord(first) ||
		unicode.IsDigit(first) && endsInSeparator.MatchString(left[max(0, len(left)-2):]) ||
		unicode.IsDigit(last) && startsWithSeparator.MatchString(right[:min(2, len(right))])
}
