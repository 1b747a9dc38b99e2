package skill_test

import (
	"testing"

	"rote/internal/model/skill"
)

func TestParseHost(t *testing.T) {
	for text, want := range map[string]string{
		" Shop.Test. ": "shop.test", "https://ann:madeup@shop.test:443/a": "shop.test", "shop.test:80": "shop.test", "shop.test:08080": "shop.test:8080",
		"shop.test/?next=http://other.test": "shop.test", "bücher.test": "xn--bcher-kva.test", "bu\u0308cher.test": "xn--bcher-kva.test",
		"[0:0::1]:81": "[::1]:81", "": "", "a b": "", "shop.test:0": "", "shop.test:70000": "", "http://": "", `http://a.test\@b.test`: "",
	} {
		if got, err := skill.ParseHost(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: %q, %v", text, got, err)
		}
	}
}

func TestCheckURL(t *testing.T) {
	for address, want := range map[string]bool{
		"HTTP://a.test": true, "https://a.test/?k={{secret:k}}": true, "a.test": false, "javascript:void(0)": false, "ftp://a.test": false,
		"http:///a": false, "http://{{slot:1}}.test": false,
	} {
		if err := skill.CheckURL("url", address); (err == nil) != want {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestCleanURL(t *testing.T) {
	for address, want := range map[string]string{
		"http://ann:made@up@a.test/@ann?q=1#top": "http://a.test/@ann?q=1",
		"http://a.test/#/new?tab=2":              "http://a.test/#/new?tab=2",
		"http://a.test/#!/new":                   "http://a.test/#!/new",
		"http://a.test/#access_token=madeup":     "http://a.test/",
		"http://a.test/#/access_token=madeup":    "http://a.test/",
		"http://a.test/#/in?access_token=madeup": "http://a.test/#/in",
	} {
		if got := skill.CleanURL(address); got != want {
			t.Errorf("%s: %s", address, got)
		}
	}
}

func TestFirstURL(t *testing.T) {
	for task, want := range map[string]string{
		"Export (see http://a.test/r).": "http://a.test/r", "Read http://a.test/Go_(game), then http://b.test": "http://a.test/Go_(game)",
		`Open "http://a.test/?q=1"`: "http://a.test/?q=1", "打开http://a.test/r，然后导出": "http://a.test/r", "Open a.test": "",
	} {
		if got := skill.FirstURL(task); got != want {
			t.Errorf("%s: %s", task, got)
		}
	}
}
