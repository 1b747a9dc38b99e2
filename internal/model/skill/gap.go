package skill

import "regexp"

// A gap stands in a target's name, or in a row's key, where each record has a text of its own: "‹…›: {{slot:1}}".
// ‹…› is any words, ‹#› a number and ‹+› a part that the page sets apart. The page script makes and matches them.
var gap = regexp.MustCompile(`‹[…#+]›`)

// AnyName is the name of an element that is found by its mark, since it is named after its record or its present value.
const AnyName = "‹…›"

// HasGap reports whether a text holds a gap.
func HasGap(text string) bool { return gap.MatchString(text) }
