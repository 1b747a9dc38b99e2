package web

import (
	"bytes"
	"html"
	"mime/multipart"
	"net/url"
	"strings"
	"testing"

	"rote/internal/access/auth"
)

const buyNow = `{"host": "` + shop + `", "type": "click", "original_target": {"role": "button", "name": "Place order"}, "new_target": {"role": "button", "name": "<b>Buy now"}}`

func (r reply) location() string {
	r.t.Helper()
	return r.is(303).header.Get("Location")
}

func (s *site) previewPack(content string) reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	check(form.WriteField("csrf", s.get("/packs/import").find(`name="csrf" value="(\w+)"`)))
	must(must(form.CreateFormFile("file", "shop.yaml")).Write([]byte(content)))
	check(form.Close())
	return s.do("POST", "/packs/preview", body.String(), "Content-Type", form.FormDataContentType())
}

func TestAPackIsMadeEditedDisabledAndDeleted(t *testing.T) {
	s := newSite(t).signedIn()
	s.get("/packs").is(200, "No packs yet")
	page := s.submit("/packs/new", "/packs", url.Values{"name": {" Shop "}, "tags": {"a, b,A"}}).location()
	s.submit("/packs/new", "/packs", url.Values{"name": {"SHOP"}, "description": {"typed words"}}).is(422, "already the name", "typed words")
	s.get(page+"/edit").is(200, `value="a, b"`)
	s.submit(page, page+"/edit", url.Values{"name": {"Shop"}, "category": {"Sales"}}).leadsTo(page)

	s.api("POST", "/corrections", strings.Replace(buyNow, "{", `{"pack_id": "shop", `, 1)).is(201)
	s.get(page).is(200, "Sales", "Place order", "&lt;b&gt;Buy now", "Not used yet").lacks("<b>")
	s.get(page+"?q=nothing").is(200, "Nothing matches", `href="`+page+`"`)
	s.as("vic", auth.Viewer).get(page).is(200, "Export").lacks("Disable", "Add a correction")
	s.submit(page, page+"/disable", url.Values{}).leadsTo(page)
	s.get("/corrections?q=buy").is(200, "Pack disabled")

	s.submit(page, page+"/delete", url.Values{"confirm": {"no"}}).is(422, "must be the pack")
	s.submit(page, page+"/delete", url.Values{"confirm": {"shop"}}).leadsTo("/packs")
	s.get("/corrections").is(200, "No corrections yet")
}

func TestACorrectionsFormKeepsWhatItDoesNotShow(t *testing.T) {
	s := newSite(t).signedIn()
	id := s.api("POST", "/corrections", `{"type": "drag", "original_target": "#a", "new_params": {"speed": 2, "value": "x"}}`).id()
	page := "/corrections/" + id
	s.get(page+"/edit").is(200, `value="drag" selected`, `value="speed" selected`, ">2</textarea>")
	form := url.Values{"correction_type": {"parameter_change"}, "action_type": {"drag"}, "original_css": {"#a"}, "parameter": {"speed"}, "corrected_value": {"2"}, "host": {"a b"}}
	s.submit(page, page+"/edit", form).is(422, `value="a b"`)
	form.Set("host", shop)
	s.submit(page, page+"/edit", form).leadsTo(page)
	s.api("GET", "/corrections/"+id, "").is(200, `"corrected_params":{"speed":2,"value":"x"}`, `"active":true`)

	form.Set("correction_type", "timing_adjust")
	s.submit(page, page+"/edit", form).is(422, "Extra wait must be a number")
	form.Set("wait_time", "2.5")
	s.submit(page, page+"/edit", form).leadsTo(page)
	s.api("GET", "/corrections/"+id, "").is(200, `"wait_time":2.5`).lacks("corrected_params")

	other := s.api("POST", "/packs", `{"name": "Other"}`).is(201).id()
	s.submit(page, "/corrections/move", url.Values{"correction": {id}, "pack_id": {other}}).leadsTo("/packs/" + other)
	s.submit(page, page+"/disable", url.Values{}).leadsTo(page)
	s.get(page).is(200, "Switch on", "Wait up to 2.5 s longer")
	s.submit(page, page+"/delete", url.Values{}).leadsTo("/packs/" + other)
	s.get(page).is(404)
}

func TestAFailedCaptureIsShownAndCanBeFinished(t *testing.T) {
	s := newSite(t).signedIn()
	id := s.api("POST", "/feedback", `{"verdict": "partial", "execution_id": "e7", "pack_id": "gone", "corrections": `+buyNow+`}`).
		is(200, `"correction":null`, "names no pack").id()
	s.get("/packs").is(200, "Failed captures", "names no pack")
	s.get("/corrections/new?feedback="+id).is(200, `value="Place order"`)
	form := url.Values{"feedback": {id}, "correction_type": {"target_change"}, "host": {shop}, "original_name": {"Place order"}}
	s.submit("/packs", "/corrections", form).is(422, "Name is empty")
	form.Set("corrected_name", "Buy")
	s.get(s.submit("/packs", "/corrections", form).location()).is(200, "Execution e7", "Added by hand")
	s.get("/packs").is(200, "auto_captured_corrections").lacks("Failed captures")
}

func TestImportingThroughAPreview(t *testing.T) {
	s := newSite(t).signedIn()
	pack := s.api("POST", "/corrections", buyNow).find(`"pack_id":"(\w+)"`)
	file := s.get("/packs/"+pack+"/export?format=yaml").is(200, "version: 1").
		has("Content-Disposition", "attachment; filename=auto-captured-corrections-pack.yaml").body
	s.previewPack(file+" - broken: [").is(422, "Nothing was imported", "line")

	preview := s.previewPack(strings.Replace(file, "Buy now", "Pay", 1)).is(200, "In the file", "&lt;b&gt;Pay", "In the pack", "&lt;b&gt;Buy now")
	s.api("GET", "/packs/"+pack+"/statistics", "").is(200, `"corrections":1`)
	form := url.Values{"pack": {html.UnescapeString(preview.find(`name="pack" value="([^"]+)"`))}, "on_conflict": {"replace"}}
	s.submit("/packs", "/packs/import", form).leadsTo("/packs/" + pack)
	s.get("/packs/"+pack+"?state=on").is(200, "Added 1 correction", "Pay").lacks("Buy now")
}

func TestThePacksAPIRefusesWithACause(t *testing.T) {
	s := newSite(t)
	id := s.api("POST", "/corrections", buyNow).is(201).id()
	s.api("POST", "/corrections", buyNow).is(200, `"merged":true`, `"source_count":2`)
	s.api("POST", "/corrections", `{}`).is(422, "says nothing")
	s.api("PATCH", "/corrections/"+id, `{"enabld": false}`).is(422, "enabld")
	s.api("PATCH", "/corrections/"+id, `{"enabled": false}`).is(200, `"active":false`)
	s.api("GET", "/corrections?state=odd", "").is(422, "on, off, flagged or withdrawn")
	s.api("POST", "/packs", `{"name": "AUTO_captured_corrections"}`).is(409, "already the name")
	s.api("POST", "/packs/import?preview=true", "name: New\ncorrections: [{wait_time: 1}]").is(200, `"pack_id":""`, `"wait_time":1`, `"conflicts":[]`)
	s.api("GET", "/packs?q=new", "").is(200, `"items":[]`)
	s.api("POST", "/packs/import?on_conflict=guess", "name: New\ncorrections: []").is(422, "keep, replace or both")
	s.api("POST", "/runs/"+s.addRun(shop, "Export").ID+"/feedback", `{"verdict": "correct"}`).is(409, "not ended")
	s.api("POST", "/runs/none/feedback", `{"verdict": "correct"}`).is(404)
}
