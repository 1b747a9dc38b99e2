package practice_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"rote/internal/practice"
)

var everyPage = []string{"/", "/orders?page=2", "/orders/1001", "/customers", "/customers/new", "/sign-in", "/reports"}

// attributes returns the values that the named attributes have anywhere on the page.
func attributes(r reply, names string) []string {
	var values []string
	for _, match := range regexp.MustCompile(`\s(?:`+names+`)="([^"]*)"`).FindAllStringSubmatch(r.body, -1) {
		values = append(values, strings.Fields(match[1])...)
	}
	return values
}

func TestRedesignRewordsButKeepsFieldNames(t *testing.T) {
	atEachBase(t, func(_ *testing.T, v visitor) {
		v.get("/orders").has(">Refund<")
		v.get("/customers/new").has(">Name<", ">Save customer<")
		v.post("/design", url.Values{"redesigned": {"true"}, "back": {"/orders?page=2"}}).
			is(http.StatusOK, "/orders?page=2").has(">Send money back<", `aria-checked="true"`).lacks(">Refund<")
		v.get("/customers/new").has(">Full name<", ">Save customer details<", `name="name"`, `name="city"`, `name="plan"`)
		v.post("/design", url.Values{"redesigned": {"false"}, "back": {"/orders"}}).has(">Refund<")
	})
}

func TestRedesignKeepsNoIDOrClass(t *testing.T) {
	v := visit(t, practice.New(), "")
	v.signIn()
	for _, path := range everyPage {
		v.site.SetRedesigned(false)
		classic := map[string]bool{}
		for _, name := range attributes(v.get(path), "id|class") {
			classic[name] = true
		}
		v.site.SetRedesigned(true)
		for _, name := range attributes(v.get(path), "id|class") {
			if classic[name] {
				t.Errorf("%s keeps %q", path, name)
			}
		}
	}
}

func TestPagesStayUnderTheBaseAndNeedNothingInline(t *testing.T) {
	v := visit(t, practice.New(), "/practice")
	v.signIn()
	v.get("").is(http.StatusOK, "/")
	for _, redesigned := range []bool{false, true} {
		v.site.SetRedesigned(redesigned)
		for _, path := range everyPage {
			r := v.get(path).is(http.StatusOK, path)
			r.lacks("<script", "<style", " style=")
			for _, address := range attributes(r, "href|action") {
				inside, ok := strings.CutPrefix(address, v.base+"/")
				if !ok {
					t.Errorf("%s points at %s", path, address)
				} else if strings.HasPrefix(inside, "assets/") {
					v.get("/"+inside).is(http.StatusOK, "/"+inside)
				}
			}
		}
	}
}

func TestSwitchReturnsOnlyToTheSite(t *testing.T) {
	atEachBase(t, func(_ *testing.T, v visitor) {
		v.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
		for _, back := range []string{"", "//other.test/orders", `/\other.test`, "https://other.test/", "/../settings", "%"} {
			if got := v.post("/design", url.Values{"back": {back}}).header.Get("Location"); got != v.base+"/" {
				v.t.Errorf("back=%q leads to %q", back, got)
			}
		}
	})
}

func TestPostsFromOtherSitesAreRefused(t *testing.T) {
	v := visit(t, practice.New(), "/practice")
	v.send(http.MethodPost, "/orders/1001/refund", http.Header{"Sec-Fetch-Site": {"cross-site"}}, nil).
		is(http.StatusForbidden, "/orders/1001/refund")
}

func TestHandlersShareStateUntilReset(t *testing.T) {
	site := practice.New()
	browser, person := visit(t, site, ""), visit(t, site, "/practice")
	browser.signIn()
	browser.post("/orders/1001/refund", nil)
	person.get("/orders/1001").has("Refunded")
	person.post("/design", url.Values{"redesigned": {"true"}})
	browser.get("/orders").has("Send money back")

	person.post("/reset", nil).is(http.StatusOK, "/")
	browser.get("/orders").lacks("Refunded", "Send money back")
	browser.get("/reports").is(http.StatusOK, "/sign-in")
}
