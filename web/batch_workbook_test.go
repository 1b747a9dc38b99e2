package web

import (
	"html"
	"net/http"
	"net/url"
	"testing"

	"rote/internal/format/xlsx"
	"rote/internal/format/xlsx/xlsxtest"
)

var twoMonths = string(xlsxtest.Of(
	xlsxtest.Sheet{Name: "March", Rows: xlsxtest.Rows("Order\n003")},
	xlsxtest.Sheet{Name: "<April>", Rows: xlsxtest.Rows("Order\n004")},
))

func TestAPlainFormKeepsItsWorkbookWhileASheetIsChosen(t *testing.T) {
	s := newSite(t).signedIn()
	skillID := s.withBatches()
	asked := s.uploadBatch(skillID, twoMonths).is(422, "Sheet must be chosen", `value="&lt;April&gt;"`, "is kept")
	form := url.Values{"skill": {skillID}, "sheet": {"<April>"}}
	for _, field := range []string{"kept_name", "kept_file"} {
		form.Set(field, html.UnescapeString(asked.find(`name="`+field+`" value="([^"]+)"`)))
	}
	page := s.submit("/batches/new?skill="+skillID, "/batches", form).is(303).header.Get("Location")
	s.get(page).is(200, "&lt;March&gt;.csv", "sheet “&lt;April&gt;”", "Refund order &#34;004&#34;", "Wait for a person to coach").lacks("&#34;003")
	s.submit(page, page+"/plan", url.Values{"fallback": {"coach"}}).leadsTo(page)
	s.get(page).is(200, `value="coach" selected`)

	s.uploadBatch(skillID, "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1").is(422, "save it as .xlsx or CSV").lacks("kept_file")
}

func TestAWorkbookThroughTheAPI(t *testing.T) {
	s := newSite(t)
	upload := "/batches?skill=" + s.withBatches()
	s.api(http.MethodPost, upload, twoMonths).is(422, `"field":"sheet"`, "March")
	s.api(http.MethodPost, upload+"&sheet=march&dates=soon", twoMonths).is(422, `"field":"dates"`)
	path := "/batches/" + s.api(http.MethodPost, upload+"&sheet=march", twoMonths).is(201, `"sheet":"March"`).id()
	s.api(http.MethodGet, path+"/rows", "").is(200, `"cells":["003"]`)
	s.api(http.MethodGet, path+"/results", "").is(200).
		has("Content-Type", xlsx.MediaType).has("Content-Disposition", "attachment; filename=rows-results.xlsx")
}
