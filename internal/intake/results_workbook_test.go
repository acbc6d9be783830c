package intake_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"cultureboard/internal/intake"
	"cultureboard/internal/record"
)

// cellsOf reads a workbook's column "a", as it is written.
func cellsOf(book string) (cells []string, err error) {
	_, err = intake.ReadRecords(file(book), []string{"a"}, intake.DefaultLimits(), func(row *record.Value) {
		cells = append(cells, row.Field("a").Raw())
	})
	return cells, err
}

func TestAWorkbookReadsAsExcelizeReadsIt(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"<", ">", "&", `"`, "'", "&amp;", "]]>", "\n", "\r", "\t", " ", "_x000D_", "_x", "é", "茶", "😀", "b", "\x01"})
	rapid.Check(t, func(t *rapid.T) {
		book := excelize.NewFile()
		must(0, book.SetCellStr("Sheet1", "B1", "a"))
		row := 1
		for range rapid.IntRange(1, 5).Draw(t, "rows") {
			row += rapid.IntRange(1, 3).Draw(t, "gap")
			name := must(excelize.CoordinatesToCellName(2, row))
			text := "x" + strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "text"), "")
			if rapid.Bool().Draw(t, "rich") {
				must(0, book.SetCellRichText("Sheet1", name, []excelize.RichTextRun{{Text: text + " "}, {Text: text, Font: &excelize.Font{Bold: true}}}))
			} else {
				must(0, book.SetCellStr("Sheet1", name, text))
			}
		}
		content := must(book.WriteToBuffer()).String()
		want := must(must(excelize.OpenReader(strings.NewReader(content))).GetCols("Sheet1"))[1][1:]
		want = slices.DeleteFunc(want, func(cell string) bool { return cell == "" })
		if got, err := cellsOf(content); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	})
}

func TestTheWaysThatProgramsWriteASheet(t *testing.T) {
	book := workbook([][]string{{"a"}, {"shared"}}, nil)
	withRows := func(rows string) string {
		return withSheet(book, strings.NewReplacer("</sheetData>", rows+"</sheetData>").Replace)
	}
	for rows, want := range map[string]string{
		`<row><c><v>1.5</v></c></row>`:                                                               "1.5",
		`<x:row r='9'><x:c s="1" t = 's' r='A9' ><x:v> 1 </x:v></x:c></x:row>`:                       "shared",
		`<row/><row><c t="inlineStr"><is><r><t>東</t></r><rPh><t>ひがし</t></rPh><t/></is></c></row>`:    "東",
		`<row><!-- <c><v>no</v></c> --><c note="1 > 0" t="str"><f>A2</f><v>&#233;&lt;</v></c></row>`: "é<",
		`<row><c t="inlineStr"><is><t><![CDATA[a<b>]]></t></is></c><c r="B3" s="2"/></row>`:          "a<b>",
		`<row><c t="inlineStr"><is><t>_xD842__xDFB7_野</t></is></c></row>`:                            "𠮷野",
		`<row><c t="inlineStr"><is><t>1.1000000000000001</t></is></c></row>`:                         "1.1000000000000001",
		`<row><c><v>1.1000000000000001</v></c></row>`:                                                "1.1",
		`<row><c><f>1-1</f><v>0</v></c></row>`:                                                       "0",
		"<row>\n <c t=\"b\">\n  <v>1</v>\n </c>\n</row>":                                             "1",
	} {
		if got, err := cellsOf(withRows(rows)); err != nil || !slices.Equal(got, []string{"shared", want}) {
			t.Errorf("%s: got %q, %v", rows, got, err)
		}
	}
	for _, rows := range []string{
		`<row><c t="s"><v>2</v></c></row>`, `<row><c r="XFE3"><v>1</v></c></row>`, `<row r="1048577"/>`, `<row><c><v>1</v></row>`,
		`<row><c><v>&no;</v></c></row>`, "<row><c><v>\xFF</v></c></row>", `<row><c r="A3><v>1</v></c></row>`, `</row>`,
	} {
		_, err := cellsOf(withRows(rows))
		hasProblems(t, err, "is damaged")
	}
}

func TestACellOrSheetThatIsNotWhatItsAuthorMeantIsNamed(t *testing.T) {
	withCell := func(cell string) string {
		return withSheet(workbook([][]string{{"a"}}, nil), strings.NewReplacer("</sheetData>", "<row>"+cell+"</row></sheetData>").Replace)
	}
	// XlsxWriter gives every formula the result 0, and asks whoever opens the workbook to calculate it.
	_, err := cellsOf(withPart(withCell(`<c r="A2"><f>1/1</f><v>0</v></c>`), "xl/workbook.xml",
		strings.NewReplacer("<calcPr", `<calcPr fullCalcOnLoad="1"`).Replace))
	hasProblems(t, err, `cell "A2": has a formula but no value`)

	_, err = cellsOf(withPart(withCell(""), "xl/_rels/workbook.xml.rels", strings.NewReplacer("sheet1.xml", "lost.xml").Replace))
	hasProblems(t, err, `its sheet "Sheet1" is missing`)

	for value, isWarnedOf := range map[string]bool{"#DIV/0!": true, "#N/A": false} {
		book := withCell(`<c r="A2" t="e"><v>` + value + `</v></c>`)
		warnings, err := intake.ReadRecords(file(book), []string{"a"}, intake.DefaultLimits(), func(*record.Value) {})
		if err != nil || strings.Contains(fmt.Sprint(warnings), `cell "A2": holds a formula's error`) != isWarnedOf {
			t.Errorf("%s: %v, %v", value, warnings, err)
		}
	}
}
