package e2e

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"

	. "rote/internal/e2e/rig"
	"rote/internal/format/xlsx/xlsxtest"
	"rote/internal/model/skill"
)

func TestChoosingASheetKeepsTheFile(t *testing.T) {
	t.Parallel()
	r := Start(t)
	p := newPerson(t, r.URL)
	p.becomesAdmin(r.App.SetupLink)
	pay := Call[skill.Skill](t, r.Client, http.MethodPost, "/skills", map[string]any{
		"host": "shop.test", "task": `Pay order "1042" the amount "5.00"`,
		"action_log": []skill.LogEntry{
			{Tool: "BrowserType", Input: skill.LogInput{Selector: "#order", Text: "1042"}},
			{Tool: "BrowserType", Input: skill.LogInput{Selector: "#amount", Text: "5.00"}},
		},
	})

	p.opens("/batches/new?skill=" + pay.ID)
	p.choosesFile("payments.xlsx", xlsxtest.Of(
		xlsxtest.Sheet{Name: "March", Rows: xlsxtest.Rows("Order|Amount\n003|1.50")},
		xlsxtest.Sheet{Name: "April", Rows: xlsxtest.Rows("Order|Amount\n004|2.50\n005")},
	))
	p.presses("Upload and preview")
	p.sees("Sheet must be chosen")
	p.do("choosing the sheet", chromedp.SendKeys(`//select[@name="sheet"]`, "April"))
	p.presses("Upload and preview")
	p.sees("sheet “April”", `Pay order "004" the amount "2.50"`, "Amount is blank")
}
