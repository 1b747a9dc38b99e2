package practice_test

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"rote/internal/practice"
)

func TestSignInGuardsReports(t *testing.T) {
	atEachBase(t, func(t *testing.T, v visitor) {
		v.get("/reports").is(http.StatusOK, "/sign-in").has(practice.User, practice.Password)
		v.get("/reports/sales.csv").is(http.StatusOK, "/sign-in")
		v.upload("a.txt", 1).is(http.StatusOK, "/sign-in")
		v.post("/sign-in", url.Values{"user": {practice.User}, "password": {"wrong"}}).
			is(http.StatusUnprocessableEntity, "/sign-in").has(`role="alert">Wrong user or password.`)

		v.signIn().is(http.StatusOK, "/reports").has("Acorn Stationery")
		outside, _ := url.Parse(v.origin + "/elsewhere")
		if cookies := v.client.Jar.Cookies(outside); v.base != "" && len(cookies) > 0 {
			t.Errorf("cookies reach outside %s: %v", v.base, cookies)
		}
		v.site.ExpireSignIns()
		v.get("/reports").is(http.StatusOK, "/sign-in")

		v.signIn()
		v.post("/sign-out", nil)
		v.get("/reports").is(http.StatusOK, "/sign-in")
	})
}

func TestDownloadFollowsRefunds(t *testing.T) {
	v := visit(t, practice.New(), "")
	v.signIn()
	v.post("/orders/1001/refund", nil)
	r := v.get("/reports/sales.csv").has("Customer,Orders,Refunded,Revenue\nAcorn Stationery,23,1,")
	if got := r.header.Get("Content-Disposition"); !strings.HasPrefix(got, "attachment") {
		t.Errorf("Content-Disposition is %q", got)
	}
}

func TestUploadsAreBounded(t *testing.T) {
	v := visit(t, practice.New(), "")
	v.signIn()
	v.upload("", 0).is(http.StatusUnprocessableEntity, "/reports").has("Choose a file")
	v.upload("big.pdf", 5<<20+32<<10).is(http.StatusRequestEntityTooLarge, "/reports").has("at most 5 MB")
	for i := range 25 {
		name := strconv.Itoa(i) + ".txt"
		v.upload(name, i).has(`role="status">File ` + name + " was uploaded.")
	}
	if got := v.site.Uploads(); len(got) != 20 || got[19] != (practice.Upload{Name: "24.txt", Size: 24}) {
		t.Errorf("got %v, want the last 20", got)
	}
}

func (v visitor) upload(name string, size int) reply {
	v.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("receipt", name)
	_, _ = file.Write(make([]byte, size))
	form.Close()
	return v.send(http.MethodPost, "/reports", http.Header{"Content-Type": {form.FormDataContentType()}}, &body)
}
