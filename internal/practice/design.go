package practice

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"net/url"
	"regexp"
)

// rewording is what the redesign calls things. The customer form keeps each old word, so that a replay can heal.
// The refund button keeps none, so that only a correction can mend it.
var rewording = map[string]string{
	"Name":          "Full name",
	"City":          "Town or city",
	"Plan":          "Billing plan",
	"Newsletter":    "Monthly newsletter",
	"Save customer": "Save customer details",
	"Refund":        "Send money back",
}

// reclassing is the redesign's name for each class.
var reclassing = map[string]string{
	"badge":   "chip",
	"button":  "action",
	"card":    "panel",
	"field":   "control",
	"number":  "figure",
	"primary": "action-main",
	"switch":  "toggle",
	"tiles":   "metrics",
	"toolbar": "strip",
}

// design gives templates the words, classes and ids of one of the two looks.
type design struct{ Redesigned bool }

// Say words a label.
func (d design) Say(classic string) string { return d.pick(rewording, classic) }

// Class names a class.
func (d design) Class(classic string) string { return d.pick(reclassing, classic) }

// ID names an element. The redesign's ids look generated, as a front-end framework's do.
func (d design) ID(classic string) string {
	if !d.Redesigned {
		return classic
	}
	return fmt.Sprintf("el-%08x", crc32.ChecksumIEEE([]byte(classic)))
}

func (d design) pick(changes map[string]string, classic string) string {
	if changed, ok := changes[classic]; ok && d.Redesigned {
		return changed
	}
	return classic
}

func (h *handler) designSwitch(w http.ResponseWriter, r *http.Request) {
	h.site.SetRedesigned(r.PostFormValue("redesigned") == "true")
	h.redirect(w, r, localAddress(r.PostFormValue("back")), "")
}

var localPath = regexp.MustCompile(`^(/[a-z0-9-]+)+$`)

// localAddress keeps a return address inside the site, and falls back on the front page.
func localAddress(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "" || u.Host != "" || !localPath.MatchString(u.Path) {
		return "/"
	}
	return (&url.URL{Path: u.Path, RawQuery: u.Query().Encode()}).String()
}
