package mention

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func value(t *testing.T, text string) Value {
	v, ok := New(text)
	if !ok {
		t.Fatalf("%q is no value", text)
	}
	return v
}

func TestMentionsAreFoundWhereTheyStand(t *testing.T) {
	for _, c := range []struct{ value, text, want string }{
		{"Edda Quist", "for EDDA  quist, twice: Edda\nQuist.", "for *, twice: *."},
		{"Edda Quist", "Credit_Edda_Quist.csv", "Credit_*.csv"},
		{"Edda Quist", "CreditEddaQuist2024.csv", "Credit*2024.csv"},
		{"Edda Quist", "/people/edda-quist?q=Edda%20Quist&r=edda+quist", "/people/*?q=*&r=*"},
		{"Edda Quist", `{"text":"I am\nEdda\tQuist"}`, `{"text":"I am\n*"}`},
		{"Edda Quist", "Quist, Edda", "*"},
		{"Quist, Edda", "Edda Quist", "*"},
		{"Edda Quist", "eddaquist@example.org", "*@example.org"},
		{"Edda Quist", "Ed\u00adda&nbsp;Quist's", "*'s"},
		{"Éva Berg", `{"first": "\u00c9va", "last": "Berg"} {"first": "Tom", "last": "Berg"}`, `{"first": "*", "last": "*"} {"first": "Tom", "last": "Berg"}`},
		{"Nora Eld", `C:\nora_eld\a.txt`, `C:\*\a.txt`},
		{"Zoe Cafe", "Zoë Café or Zoe\u0308 Cafe\u0301!", "* or *!"},
		{"Zoë Café", `ZOE CAFE a Zo%C3%AB%20Caf%C3%A9 b Zo\u00eb Caf\\u00e9 c Zo&euml; Caf&#233;`, "* a * b * c *"},
		{"Søren Groß", "Soren Gross or SOEREN GROSS", "* or *"},
		{"Lukasz Mueller", "Łukasz Müller", "*"},
		{"Zoë Müller", "Zoe Mueller", "*"},
		{"Noel Koehler", "Noël Köhler", "*"},
		{"Işık", "ISIK işik", "* *"},
		{"Οδυσσεύς", "ΟΔΥΣΣΕΥΣ", "*"},
		{"O'Brien", "O’Brien OBrien OʼBrien", "* * *"},
		{"Kealiʻi", "Keali'i", "*"},
		{"محمد علي", "مُحَمَّد علی و محمـــد على", "* و *"},
		{"1042", "رقم ١٠٤٢ ۱۰۴۲ १०४२", "رقم * * *"},
		{"山田太郎", "昨日山田 太郎さんに", "昨日*さんに"},
		{"200", "#200, /orders/7/200 and 1042,200. Ｎｏ ２００", "#*, /orders/7/* and 1042,*. Ｎｏ *"},
		{"A-100", "a100 A 100", "* *"},
		{"+47 555 01 432", "4755501432 or 47-5550-1432", "* or *"},
		{"ann@x.co", "Mail <ANN@x.co>, ann%40x.co. See ann@x.co.csv", "Mail <*>, *. See *.csv"},
	} {
		if got := value(t, c.value).Replace(c.text, "*"); got != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.value, c.text, got, c.want)
		}
	}
}

func TestLookalikesAreNoMentions(t *testing.T) {
	for wanted, texts := range map[string][]string{
		"Marsh":    {"Marshall", "Saltmarsh", "Mar sh", ""},
		"Donald":   {"McDonald"},
		"Ann Lee":  {"Joann Leeds", "Ann Leeds", "Ann and Lee", "Ann 2 Lee"},
		"200":      {"1.200", "1,200", "2001", "200.50", "200,50", "A200", "2 00", "%200"},
		"20":       {"a%20b", "10:20"},
		"1.5":      {"15"},
		"12 34":    {"34 12"},
		"mia-77":   {"mia-77a", "mia-771"},
		"ann@x.co": {"ann x co", "ann.x.co", "jo.ann@x.co", "JoAnn@x.co", "ann@x.com", "ann@x.co.uk"},
	} {
		for _, text := range texts {
			if found := value(t, wanted).Find(text); found != nil {
				t.Errorf("%q is found in %q at %v", wanted, text, found)
			}
		}
	}
	for _, text := range []string{"", "••••••", " - ", "\u0301"} {
		if _, ok := New(text); ok {
			t.Errorf("%q is taken for a value", text)
		}
	}
}

func TestANameSplitOverCells(t *testing.T) {
	for _, c := range []struct{ value, row, want string }{
		{"Edda Quist", "7|Quist|Oslo| edda ", "[3 1]"},
		{"Ana de la Peña", "DE LA PENA|Ana", "[1 0]"},
		{"山田太郎", "太郎|山田", "[1 0]"},
		{"Li Li", "Li|x|Li", "[0 2]"},
		{"Li Li", "Li|x", "[]"},
		{"Edda Quist", "Edda Berg|Tom Quist", "[]"},
		{"Edda Quist", "Ed|da Quist", "[]"},
		{"Edda Quist", "Edda||Edda", "[]"},
		{"edda@quist.org", "edda|quist|org", "[]"},
		{"12 34", "12|34", "[]"},
	} {
		if got := fmt.Sprint(value(t, c.value).Split(strings.Split(c.row, "|"))); got != c.want {
			t.Errorf("%q in %q: got %s, want %s", c.value, c.row, got, c.want)
		}
	}
}

func TestOnlyTheCellsOfASplitNameAreMasked(t *testing.T) {
	got := value(t, "Edda Quist").ReplaceInRow([]string{"Quist", "UI", "a", "Edda", "edda"}, "*")
	if fmt.Sprint(got) != "[* UI a * *]" {
		t.Errorf("got %v", got)
	}
}

func TestMaskingAnyTextLeavesValidTextWithNoMention(t *testing.T) {
	pieces := []string{"Zoë", "zoe", "Groß", "GROSS", " ", "_", "%", "%C3", "%20", `\`, `\n`, `\u00`, "&", "&amp;", "\u0308", "山", "7", ".", "ﬁ"}
	random, v := rand.New(rand.NewPCG(1, 2)), value(t, "Zoë Groß")
	for range 5000 {
		var text string
		for range random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		text += " zoe-gross"
		if masked := v.Replace(text, " x "); !utf8.ValidString(masked) || masked == text || strings.Contains(masked, "zoe-gross") {
			t.Fatalf("%q became %q", text, masked)
		}
	}
}

func TestAMentionIsFoundOnceWhereverAWindowEnds(t *testing.T) {
	v := value(t, "Zoë Marsh")
	for _, edge := range []int{window - margin, window, window + margin} {
		for before := edge - 24; before <= edge; before += 4 {
			text := strings.Repeat(".", before) + "Zoë Marsh or Zoë Marshall" + strings.Repeat(".", margin*2)
			if got := v.Find(text); len(got) != 1 || got[0] != (Span{before, before + len("Zoë Marsh")}) {
				t.Errorf("after %d bytes, it is found at %v", before, got)
			}
		}
	}
}
