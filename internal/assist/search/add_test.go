package search

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/admin/erasure"
	"rote/internal/automate/batches"
	"rote/internal/automate/runner"
)

func TestAddingAgainReplacesOnlyWhatChanged(t *testing.T) {
	f := newFixture(t)
	f.add(f.assistant, "a.md", "Apples", "b.md", "Bananas")
	before := f.find("bananas")[0].URL
	added := f.add(f.assistant, "a.md", "Apples", "b.md", "Cherries", "c.txt", "\x89PNG\r\n\x1a\n", "logo.png", "x", "node_modules/x/README.md", "Bananas")
	if added.Documents != 2 || added.Replaced != 1 || added.Unchanged != 1 || len(added.Skipped) != 1 || !strings.Contains(added.Skipped[0], "c.txt: the file is an image") {
		t.Errorf("got %+v", added)
	}
	if len(f.find("bananas")) != 0 || f.find("cherries")[0].URL != before {
		t.Error("the page kept its old text, or lost its address")
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = "# Größe\n\nÉté\n"
	want := must(Read(dbtest.Context(t), "a.md", []byte(text))).pages[0]
	for name, saved := range map[string]string{
		"with a mark":  "\uFEFF" + text,
		"on Windows":   must(charmap.Windows1252.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))),
		"as UTF-16":    must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
		"in a Mac zip": string(zipOf("a.md", text, "__MACOSX/._a.md", "junk")),
	} {
		if got := must(Read(dbtest.Context(t), "a.md", []byte(saved))).pages; len(got) != 1 || got[0].Digest != want.Digest {
			t.Errorf("saved %s, it reads %+v", name, got)
		}
	}
	page := must(charmap.Windows1251.NewEncoder().String(`<!DOCTYPE html><meta charset="windows-1251"><h1>Доставка</h1>`))
	if got := must(Read(dbtest.Context(t), "saved page", []byte(page))).pages[0].Title; got != "Доставка" {
		t.Errorf("a page that names its encoding has the title %q", got)
	}
}

func TestBadUploadsNameTheCause(t *testing.T) {
	many := make([]string, 0, 2*MaxDocuments+2)
	for n := range MaxDocuments + 1 {
		many = append(many, fmt.Sprintf("%d.md", n), "")
	}
	for _, c := range []struct{ name, data, want string }{
		{"", "text", "is missing"},
		{"a\nb.md", "text", "must be a file's name"},
		{"a.md", " \n", "no text"},
		{"a.pdf", "%PDF-1.7", "a PDF"},
		{"a.docx", string(zipOf("word/document.xml", "")), "Office document"},
		{"a.zip", "text", "not a zip"},
		{"a.zip", string(zipOf("a.md", "text")[:50]), "cut short"},
		{"a.zip", string(zipOf("../a.md", "text")), "leaves the zip"},
		{"a.zip", string(zipOf("a.py", "text")), "no Markdown, MDX, HTML or text"},
		{"a.zip", string(zipOf(many...)), "more than 5000 files"},
		{"a.md", strings.Repeat("a", MaxFile+1), "larger than 16 MB"},
	} {
		if _, err := Read(dbtest.Context(t), c.name, []byte(c.data)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestCredentialsAreMaskedBeforeStoring(t *testing.T) {
	key := "sk-proj-" + strings.Repeat("notreal7", 4)
	text := "---\ndescription: " + key + "\nurl: https://a.test/?token=" + key + "\n---\n# Key " + key + "\n## Or " + key + "\npassword: notreal7pw\n" +
		"-----BEGIN RSA PRIVATE KEY-----\n" + strings.Repeat(strings.Repeat("notreal7", 8)+"\n", 80) + "-----END RSA PRIVATE KEY-----\nThe rest stays."
	stored := fmt.Sprintf("%+v", must(Read(dbtest.Context(t), "keys.md", []byte(text))))
	if strings.Contains(stored, "notreal7") || !strings.Contains(stored, "The rest stays.") {
		t.Errorf("it would store %.2000s", stored)
	}
}

func TestALongDocumentIsReadInParts(t *testing.T) {
	f := newFixture(t)
	f.add(f.assistant, "long.md", strings.Repeat("## Step\nFiller.\n", sectionsInPart)+"## End\nZebra.")
	reading := must(f.Get(dbtest.Context(t), must(f.List(dbtest.Context(t), f.assistant, db.DocumentFilter{})).Items[0].ID))
	if page := f.find("zebra")[0].Page; !strings.HasSuffix(page, "?part=2#end") || reading.Parts() != 2 || must(reading.Part(2))[0].Anchor != "end" {
		t.Errorf("the last section is at %s, of %d parts", page, reading.Parts())
	}
}

func TestAnotherPagesLinkSaysWhatAPageIsFor(t *testing.T) {
	f := newFixture(t)
	f.add(f.assistant, "llms-full.txt", "# A\nSource: https://a.test/docs/a\n\nFor a lost parcel, see [this](/docs/b).\n\n# B\nSource: https://a.test/docs/b\n\nClaims.")
	if got := pathsIn(f.find("parcel")); len(got) != 2 {
		t.Errorf("it finds %v", got)
	}
}

func TestErasureLeavesNothingToFind(t *testing.T) {
	f := newFixture(t)
	f.add(f.assistant, "a.md", "Ask Jane_Quill@a.test about [claims](b.md).", "b.md", "Claims, by JaneXQuill@a.test")
	f.find("jane")
	const value = "jane_quill@a.test"
	eraser := erasure.New(f.store, nil, batches.New(batches.Options{DB: f.store, Runner: &runner.Runner{}}))
	if erased := must(eraser.Erase(dbtest.Context(t), erasure.Request{Value: value})).Documents; erased != 1 {
		t.Errorf("%d were erased", erased)
	}
	if got := pathsIn(f.find("claims")); len(got) != 1 || strings.Contains(f.find("claims")[0].Content, "Jane_") {
		t.Errorf("it finds %v", got)
	}
	f.add(f.assistant, "c.md", "Zoltan wrote [this](d.md).", "d.md", "Text")
	if must(eraser.Erase(dbtest.Context(t), erasure.Request{Value: "Zoltan"})); len(f.find("zoltan")) != 0 {
		t.Error("the value still leads to the page that it linked to")
	}
}

func TestLinksBetweenDocuments(t *testing.T) {
	f := newFixture(t)
	f.add(f.assistant, "guide/a.md", "[B](../b.mdx#top) [B](/b) [C](c.md) [D](%00%ff)", "b.mdx", "Text")
	listed := must(f.List(dbtest.Context(t), f.assistant, db.DocumentFilter{})).Items
	reading, b := must(f.Get(dbtest.Context(t), listed[1].ID)), DocumentPath(listed[0].ID)
	for link, want := range map[string]string{"../b.mdx#top": b + "#top", "/b": b, "c.md": "", "/sign-out": "", "#x": "#x", "https://a.test/": "https://a.test/"} {
		if got := reading.Link(link); got != want {
			t.Errorf("%s leads to %q, not %q", link, got, want)
		}
	}
}
