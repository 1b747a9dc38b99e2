package payload_test

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"rote/internal/format/payload"
)

const (
	formType      = "application/x-www-form-urlencoded"
	multipartType = "multipart/form-data; boundary=b"
)

// shown writes a reading as name=value, with @ before a file's name and a last "…" if it is not whole.
func shown(reading payload.Reading) string {
	var parts []string
	for _, pair := range reading.Pairs {
		if pair.File {
			pair.Value = "@" + pair.Value
		}
		parts = append(parts, pair.Name+"="+pair.Value)
	}
	if reading.Unread {
		parts = append(parts, "…")
	}
	return strings.Join(parts, " | ")
}

func part(disposition, content string) string {
	return "--b\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n" + content + "\r\n"
}

var bodies = []struct{ name, contentType, body, want string }{
	{"nothing", formType, "", ""},
	{"form", formType, "z=1&tag=a&tag=b+c&empty=&bare&drop%5Bkim%5D=on", "z=1 | tag=a | tag=b c | empty= | bare= | drop[kim]=on"},
	{"form with bad escapes", formType, "a=100%&b=%zz;c&d=%41", "a=100% | b=%zz;c | d=A"},
	{"form with line ends", formType, "a=1%0D%0A2%0D3", "a=1\n2\n3"},
	{"form in Latin-1", formType, "ort=K%F6ln", "ort=Köln"},
	{"form in Shift JIS", formType + "; charset=Shift_JIS", "shi=%93%8C%8B%9E", "shi=東京"},
	{"form that holds JSON", formType, `payload={"a":[1]}&b={oops`, "payload.a[]=1 | b={oops"},
	{"JSON under a form's type", formType, `{"a":"b=c&d"}`, "a=b=c&d"},
	{"JSON", "application/json", `{"z":1.50,"a":{"b":{"c":{"d":{"e":true}}}},"n":null,"l":[],"o":{},"z":1e3}`, "z=1.50 | a.b.c.d.e=true | n= | l[]= | o= | z=1e3"},
	{"JSON arrays", "", ` {"a":[{"id":1},{"id":2},[3]],"s":"x\r\n\u00e9"}`, "a[].id=1 | a[].id=2 | a[][]=3 | s=x\né"},
	{"JSON array at the top", "text/plain", `[{"x":1},2]`, "[].x=1 | []=2"},
	{"empty JSON", "application/json", `{}`, ""},
	{"JSON string", "application/json", `"a \"b\""`, `body=a "b"`},
	{"JSON number", "application/json", `12`, `body=12`},
	{"JSON after a byte order mark", "application/json", "\uFEFF{\"a\":1}", "a=1"},
	{"JSON in JSON", "application/json", `{"variables":"{\"id\":7}"}`, "variables.id=7"},
	{"JSON line by line", "application/x-ndjson", "{\"a\":1}\n{\"a\":2}\n", "[].a=1 | [].a=2"},
	{"broken JSON", "application/json", `{"a":`, `body={"a":`},
	{
		"multipart without its file's bytes", multipartType,
		part(`name="a"`, "1\r\n2") + part(`name="f"; filename="ü %22x%22.pdf"`, "") + part(`name="none"; filename=""`, "") + part(`name="a"`, "3") + "--b--\r\n",
		"a=1\n2 | f=@ü \"x\".pdf | none=@ | a=3",
	},
	{"multipart with a typed field", multipartType, part("name=\"m\"; filename=\"blob\"\r\nContent-Type: application/json", `{"a":1}`) + "--b--", "m.a=1"},
	{"multipart that breaks off", multipartType, part(`name="a"`, "1") + "--b\r\n", "a=1 | …"},
	{"multipart without a boundary", "multipart/form-data", part(`name="a"`, "1"), "…"},
	{"XML", "text/xml", `<s:a xmlns:s="u" id="1"> <b>x &amp; y</b><b/><c k="v">t</c></s:a>`, "a.@id=1 | a.b=x & y | a.b= | a.c.@k=v | a.c=t"},
	{"XML by its first line", "", "<?xml version='1.0' encoding='ISO-8859-1'?><a>\xe4</a>", "a=ä"},
	{"broken XML", "application/xml", `<a><b>1</b>`, "body=<a><b>1</b>"},
	{"XML with text beside it", "application/xml", `<a>1</a>2`, "body=<a>1</a>2"},
	{"HTML", "text/html", `<p>Hi</p>`, "body=<p>Hi</p>"},
	{"text", "text/plain", "a=b\r\nc", "body=a=b\nc"},
	{"bytes", "", "\x00\x01", "body=@"},
	{"a file that is text", "application/octet-stream", "a,b", "body=@"},
}

func TestRead(t *testing.T) {
	for _, c := range bodies {
		if got := shown(payload.Read(c.contentType, []byte(c.body))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestMessage(t *testing.T) {
	for message, want := range map[string]string{
		`42["add",{"a":1}]`:     "prefix=42 | []=add | [].a=1",
		`42/shop,7["add"]`:      "prefix=42/shop,7 | []=add",
		`a["{\"ok\":false}"]`:   "prefix=a | [].ok=false",
		"{\"type\":1}\x1e":      "type=1",
		"2":                     "body=2",
		"see [1]":               "body=see [1]",
		"SEND\nto:/a\n\nhi\x00": "body=SEND\nto:/a\n\nhi\x00",
		"":                      "",
	} {
		if got := shown(payload.Message(message)); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}

func TestQuery(t *testing.T) {
	for address, want := range map[string]string{
		"https://a.test/p?z=1&a=x+y&z=%7B%22k%22%3A2%7D#b=3": "z=1 | a=x y | z.k=2",
		"https://a.test/p#/route?a=1":                        "",
	} {
		if got := shown(payload.Query(address)); got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}

func TestAnOpenedTextStaysWhole(t *testing.T) {
	const typed = `{"inner": "[1, 2]", "b": 3}`
	pairs := payload.Read(formType, []byte("note="+url.QueryEscape(typed))).Pairs
	outer := pairs[0].Whole
	if outer.Name != "note" || outer.Value != typed || outer.Whole.Name != "note.inner" || outer.Whole.Value != "[1, 2]" {
		t.Errorf("the texts are %+v and %+v", outer, outer.Whole)
	}
	if len(pairs) != 3 || pairs[1].Whole != nil || pairs[2].Whole != nil {
		t.Errorf("the pairs are %+v", pairs)
	}
}

func TestWhatIsPastALimitIsMarked(t *testing.T) {
	nested := func(open, end string, depth int) string {
		return strings.Repeat(open, depth) + "1" + strings.Repeat(end, depth)
	}
	large := strings.Repeat("x", payload.MaxBytes+1)
	for _, c := range []struct {
		name, contentType, body string
		pairs                   int
		unread                  bool
	}{
		{"most pairs", formType, strings.Repeat("a=1&", payload.MaxPairs), payload.MaxPairs, false},
		{"more pairs", formType, strings.Repeat("a=1&", payload.MaxPairs+1), payload.MaxPairs, true},
		{"more members", "", "[" + strings.Repeat("1,", payload.MaxPairs) + "1]", payload.MaxPairs, true},
		{"more lines", "", strings.Repeat("[1]\n", payload.MaxPairs+5), payload.MaxPairs, true},
		{"deepest JSON", "", nested("[", "]", payload.MaxDepth), 1, false},
		{"deeper JSON", "", nested("[", "]", payload.MaxDepth+1), 0, true},
		{"deepest XML", "text/xml", nested("<a>", "</a>", payload.MaxDepth), 1, false},
		{"deeper XML", "text/xml", nested("<a>", "</a>", payload.MaxDepth+1), 0, true},
		{"a long name, many times", "", `{"` + large[:payload.MaxBytes/4] + `":[1,2,3,4,5]}`, 2, true},
		{"a long text", "text/plain", large, 0, true},
		{"a long field", multipartType, part(`name="a"`, large) + "--b--", 0, true},
		{"a long file", multipartType, part(`name="f"; filename="f"`, large) + part(`name="a"`, "1") + "--b--", 2, false},
	} {
		if got := payload.Read(c.contentType, []byte(c.body)); len(got.Pairs) != c.pairs || got.Unread != c.unread {
			t.Errorf("%s: got %d pairs, and Unread is %v", c.name, len(got.Pairs), got.Unread)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range bodies {
		f.Add(c.contentType, c.body)
	}
	f.Fuzz(func(t *testing.T, contentType, body string) {
		for _, reading := range []payload.Reading{payload.Read(contentType, []byte(body)), payload.Message(body), payload.Query("?" + body)} {
			for _, pair := range reading.Pairs {
				if text := pair.Name + "=" + pair.Value; !utf8.ValidString(text) || strings.Contains(text, "\r") {
					t.Errorf("%q is not plain UTF-8", text)
				}
			}
		}
		if utf8.ValidString(body) {
			checkTypedTextIsFound(t, body)
		}
	})
}

// checkTypedTextIsFound sends a text as a field in each encoding, before another field, and looks for both.
func checkTypedTextIsFound(t *testing.T, typed string) {
	asJSON, _ := json.Marshal(typed)
	want := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(typed)
	for contentType, body := range map[string]string{
		formType:           "a=" + url.QueryEscape(typed) + "&z=1",
		"application/json": `{"a":` + string(asJSON) + `,"z":1}`,
	} {
		reading := payload.Read(contentType, []byte(body))
		if reading.Unread {
			continue
		}
		first, last := reading.Pairs[0], reading.Pairs[len(reading.Pairs)-1]
		if first.Whole != nil {
			first = *first.Whole
		}
		if got := []string{first.Name, first.Value, last.Name, last.Value}; !slices.Equal(got, []string{"a", want, "z", "1"}) {
			t.Errorf("%s: %q was read as %q", contentType, typed, got)
		}
	}
}
