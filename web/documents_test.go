package web

import (
	"bytes"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"rote/internal/assist/search"
	"rote/views/assistantview"
	"rote/views/ui"
)

const refundsPage = "# Refunds\n\nSee <script>alert(1)</script> ![logo](https://a.test/l.png)\n\n## Timing\n\nA refund takes five days."

func (s *site) uploadDocument(page, name, content string) reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	check(form.WriteField(ui.CSRFField, s.get(page).find(`name="csrf" value="(\w+)"`)))
	must(io.WriteString(must(form.CreateFormFile("file", name)), content))
	check(form.Close())
	return s.do("POST", page, body.String(), "Content-Type", form.FormDataContentType())
}

func TestDocumentsThroughTheAPI(t *testing.T) {
	s := newSite(t)
	s.api("GET", "/docs/search?q=quarantine", "").is(200, `"path":"skills.md"`, `/manual/skills`, `"url":"http://`)
	s.api("GET", "/docs", "").is(200, `"items":[]`)
	s.api("POST", "/docs?assistant=typo&name=a.pdf", "%PDF-1.7").is(422, "a PDF")
	s.api("GET", "/docs/search?assistant=typo&q=a", "").is(404, "no assistant")
	s.api("GET", "/docs/search", "").is(422, `"field":"q"`)
	s.api("POST", "/docs?shared=true&assistant=a&name=a.md", "Text").is(422, `"field":"shared"`)
	s.api("POST", "/docs/fetch", `{"url": "a.md"}`).is(422, `"field":"url"`)

	s.api("POST", "/docs?name=refunds.md", refundsPage).is(200, `"documents":1`)
	s.api("POST", "/docs?shared=true&name=hours.txt", "We open on five days.").is(200)
	s.api("GET", "/docs/search?q=quarantine+days", "").is(200, `"title":"Refunds"`, `#timing"`, "hours.txt").lacks("skills.md")
	id := s.api("GET", "/docs", "").lacks("hours.txt").find(`"id":"(\w+)"`)
	s.api("GET", "/docs/"+id, "").is(200, `## Timing\n\nA refund`)
	s.api("DELETE", "/docs/"+id, "").is(204)
	s.api("GET", "/docs/"+id, "").is(404)
	s.api("DELETE", "/docs?shared=true&source=hours.txt", "").is(200, `"removed":1`)
}

func TestTheDocumentsTab(t *testing.T) {
	s := newSite(t).signedIn()
	tab := assistantview.DocumentsPath(must(s.Assistants.Ensure(t.Context(), "shop")).ID)
	s.get(tab).is(200, "No documents yet").lacks("Rasa manual")
	s.uploadDocument(tab, "a.pdf", "%PDF-1.7").is(422, "The file is a PDF")
	s.submit(tab, tab+"/fetch", url.Values{"url": {"shop.test/faq"}}).is(422, "Address must begin with", `value="shop.test/faq"`)
	s.uploadDocument(tab, "refunds.md", refundsPage).leadsTo(tab)
	s.get(tab).is(200, "Added 1 document.", "Refunds")
	s.get("/documents").is(200, "No documents yet")

	page := s.get(tab+"?q=how+many+days").is(200, "<mark>days.</mark>").find(`href="(/documents/\w+)#timing"`)
	s.get(page).is(200, `<h2 id="timing">`, "&lt;script&gt;").lacks("<script>alert", `src="https://a.test`)
	s.get(page + "?part=2").is(404)
	s.submit(page, page+"/delete", url.Values{}).leadsTo(tab)
	s.get(tab+"?q=days").is(200, "Nothing matches")
}

// scriptedRasaSite stands in for the network.
type scriptedRasaSite struct{ status int }

func (r *scriptedRasaSite) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: r.status, Body: io.NopCloser(strings.NewReader("# Rasa\n\n" + strings.Repeat("## Flows\nRasa has flows.\n", 50)))}, nil
}

func TestTheOfferOfRasasManual(t *testing.T) {
	rasa := &scriptedRasaSite{status: 503}
	s := newSite(t, func(d *Deps) {
		d.Search = search.New(search.Options{Log: d.Log, DB: d.DB, Assistants: d.Assistants, HTTP: &http.Client{Transport: rasa}})
	}).signedIn()
	tab := assistantview.DocumentsPath(must(s.Assistants.Ensure(t.Context(), "shop")).ID)
	s.get(tab+"?add=rasa").is(200, "Add the Rasa manual", "No documents yet")
	s.submit(tab, tab+"/rasa", url.Values{}).is(422, "llms-full.txt answered 503")
	rasa.status = 200
	s.submit(tab, tab+"/rasa", url.Values{}).leadsTo(tab)
	s.get(tab+"?add=rasa").is(200, "Added 1 document.").lacks("Add the Rasa manual")
}

func TestEveryLinkInTheManualOpens(t *testing.T) {
	s := newSite(t).signedIn()
	pages := map[string]string{}
	for _, page := range search.Manual() {
		path := search.ManualPagePath(page.Path)
		pages[path] = s.get(path).is(200).body
		for _, section := range page.Sections {
			if section.Anchor != "" && !strings.Contains(pages[path], `id="`+section.Anchor+`"`) {
				t.Errorf("a source would lead to %s#%s, which is not there", path, section.Anchor)
			}
		}
	}
	for from, body := range pages {
		for _, link := range regexp.MustCompile(`(?:href|src)="(/manual/[^"#]+)(?:#([^"]+))?"`).FindAllStringSubmatch(body, -1) {
			if target, isPage := pages[link[1]]; !isPage {
				s.get(link[1]).is(200)
			} else if link[2] != "" && !strings.Contains(target, `id="`+html.UnescapeString(link[2])+`"`) {
				t.Errorf("%s links to %s#%s, which is not there", from, link[1], link[2])
			}
		}
	}
	s.get("/manual/run.png").has("Content-Type", "image/png")
	s.get("/manual/docs.go").is(404)
	s.get("/manual?q=quarantine").is(200, `href="/manual/skills`, "<mark>")
}
