package web

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
)

var (
	controlTag    = regexp.MustCompile(`<(?:a|form|button)\s[^>]*>`)
	controlTarget = regexp.MustCompile(` (href|action|formaction|hx-post|hx-get)="(/[^"]*)"`)
)

func TestPagesOfferOnlyWhatTheRoleMayUse(t *testing.T) {
	s := newSite(t)
	table, router := map[string]route{}, echo.New()
	for _, r := range routes(s.Deps) {
		table[r.method+r.path] = r
		router.Add(r.method, r.path, r.handler)
	}
	routeOf := func(method, address string) route {
		found := router.NewContext(nil, nil)
		router.Router().Find(method, must(url.Parse(address)).Path, found)
		return table[method+found.Path()]
	}
	crawl := func(m member) {
		visits, reported := map[string]int{}, map[string]bool{}
		for queue, seen := []string{"/", "/settings/account"}, map[string]bool{}; len(queue) > 0; queue = queue[1:] {
			for _, tag := range controlTag.FindAllString(m.glance(get, queue[0], "").body, -1) {
				for _, target := range controlTarget.FindAllStringSubmatch(tag, -1) {
					method, address := http.MethodGet, html.UnescapeString(target[2])
					if target[1] == "hx-post" || target[1] == "formaction" || target[1] == "action" && strings.Contains(tag, `method="post"`) {
						method = http.MethodPost
					}
					switch r := routeOf(method, address); {
					case r.access.door != pages || seen[address] && method == get:
					case !m.role.Covers(r.access.role) && !reported[r.path]:
						reported[r.path] = true
						t.Errorf("%s offers a %s %s %s", queue[0], m.role, method, r.path)
					case method == get && visits[r.path] < 3:
						seen[address], queue = true, append(queue, address)
						visits[r.path]++
					}
				}
			}
		}
		if visits["/hosts"] == 0 {
			t.Errorf("the crawl saw only %v", visits)
		}
	}
	viewer := s.member("vera", auth.Viewer)
	crawl(viewer)
	s.furnish(shop)
	crawl(viewer)
	crawl(s.member("bob", auth.Builder))
}
