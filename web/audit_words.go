package web

import (
	"strings"
)

// actions has the words for the routes whose paths do not say plainly what they do. A page and its API route share a key.
var actions = map[string]string{
	"POST /setup":                            "Make first admin",
	"POST /join":                             "Choose password by link",
	"POST /sign-in":                          "Sign in",
	"POST /sign-out":                         "Sign out",
	"POST /model-test":                       "Test model",
	"POST /account/password":                 "Change password",
	"POST /account/sign-out":                 "End other sign-ins",
	"POST /tokens":                           "Make token",
	"POST /people":                           "Invite person",
	"PUT /people/:name":                      "Change person",
	"DELETE /people/:name":                   "Withdraw invitation",
	"POST /people/:name/withdraw":            "Withdraw invitation",
	"POST /people/:name/role":                "Change role",
	"POST /people/:name/reset":               "Reset password",
	"POST /people/:name/sign-out":            "End sign-ins",
	"GET /audit":                             "View audit log",
	"DELETE /hosts/:host":                    "Forget host",
	"POST /hosts/:host/access":               "Set access to host",
	"PUT /hosts/:host/access":                "Set access to host",
	"POST /hosts/:host/secrets":              "Set secret",
	"POST /hosts/:host/identity-providers":   "Set identity providers",
	"PUT /hosts/:host/identity-providers":    "Set identity providers",
	"POST /hosts/:host/sign-ins/:name/clear": "Clear saved sign-in",
	"DELETE /hosts/:host/sign-ins/:name":     "Clear saved sign-in",
	"POST /runs":                             "Start run",
	"POST /demonstration":                    "Start demonstration",
	"POST /skills":                           "Record skill",
	"DELETE /skills/:id":                     "Deprecate skill",
	"POST /skills/:id/runs":                  "Run skill",
	"POST /skills/:id/replays":               "Report replay",
	"POST /skills/:id/approval":              "Set approval of writes",
}

// actionOf says in plain words what a route does: "Disable pack" for POST /packs/:id/disable.
func actionOf(r route) string {
	path := strings.TrimPrefix(strings.TrimPrefix(r.path, apiPrefix), "/settings")
	if words, ok := actions[r.method+" "+path]; ok {
		return words
	}
	noun, last, ofOne := "", "", false
	for part := range strings.SplitSeq(path, "/") {
		if ofOne = strings.HasPrefix(part, ":") || part == "*"; !ofOne {
			noun, last = last, part
		}
	}
	switch {
	case onlyReads(r.method) && ofOne:
		return "View " + singular(last)
	case onlyReads(r.method):
		return strings.TrimSpace("View " + last)
	case r.method == del:
		return "Delete " + singular(last)
	case r.method == put:
		return "Set " + singular(last)
	case !ofOne && singular(last) != last:
		return "Add " + singular(last)
	case ofOne || noun == "":
		return "Change " + singular(last)
	}
	return capital(strings.ReplaceAll(last, "-", " ")) + " " + singular(noun)
}

func singular(noun string) string {
	switch {
	case noun == "people":
		return "person"
	case strings.HasSuffix(noun, "ches"):
		return strings.TrimSuffix(noun, "es")
	case strings.HasSuffix(noun, "ies"):
		return strings.TrimSuffix(noun, "ies") + "y"
	case strings.HasSuffix(noun, "ss"):
		return noun
	}
	return strings.TrimSuffix(noun, "s")
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
