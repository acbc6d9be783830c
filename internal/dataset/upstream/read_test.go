package upstream_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
)

const madeUpTable = "id,name,note\n1,Moon pie,\"two\nlines\"\n2,Crème,plain\n"

func folderOf(content string) *upstream.Folder {
	return upstream.NewFolder(fstest.MapFS{"t.csv": {Data: []byte(content)}},
		[]upstream.File{{Path: "t.csv", Rows: 2, SHA256: upstream.Checksum([]byte(madeUpTable))}})
}

func TestTableReadsOtherSavingsOfAFileAlike(t *testing.T) {
	for name, test := range map[string]struct {
		content  string
		remarked bool
	}{
		"as pinned":         {madeUpTable, false},
		"Windows checkout":  {"\uFEFF" + strings.ReplaceAll(madeUpTable, "\n", "\r\n"), false},
		"old Mac line ends": {strings.ReplaceAll(madeUpTable, "\n", "\r"), false},
		"columns moved":     {"Note , NAME,spare\n\"two\nlines\",Moon pie,x\nplain, Crème ,y", true},
		"blank rows":        {madeUpTable + "\n,,\n", true},
	} {
		t.Run(name, func(t *testing.T) {
			folder := folderOf(test.content)
			rows, err := folder.Table("t.csv", "name", "note")
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, row := range rows {
				got = append(got, strconv.Itoa(row.Line()), row.Field("name").Prose(), row.Field("note").Prose())
			}
			if want := []string{"2", "Moon pie", "two\nlines", "4", "Crème", "plain"}; !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
			if remarked := len(folder.Remarks()) > 0; remarked != test.remarked {
				t.Errorf("remarks on the checksum: %q", folder.Remarks())
			}
		})
	}
}

func TestTableSaysWhereAndWhyAFileIsWrong(t *testing.T) {
	const one = "t.csv has 1 problem:\n  "
	for want, content := range map[string]string{
		"t.csv: the file is empty":                                                                     "",
		one + "there are no rows":                                                                      "id,name,note\n",
		one + "line 2: the file is cut short: it ends after 1 row,":                                    "id,name,note\n1,a,b\n",
		one + "line 4: the file has 3 rows":                                                            "id,name,note\n1,a,b\n2,a,b\n3,a,b\n",
		one + "line 3: the row has 2 cells, but the header has 3":                                      "id,name,note\n1,a,b\n2,a",
		one + "line 3: has a quote that is not closed":                                                 "id,name,note\n1,a,b\n2,a,\"b\nc",
		one + `line 1: has no header row with the columns name and note; this row lacks note`:          "id,name\n1,a\n2,a\n",
		one + `line 1: the header has the column "name" more than`:                                     "name,Name,note\n1,a,b\n2,a,b\n",
		one + "line 1: expected a header of comma-separated":                                           "id;name;note\n1;a;b\n2;a;b\n",
		one + `line 1: has no header row with the columns name and note; the file starts with "<html>`: "<html>\n",
		one + "line 3: this is not UTF-8":                                                              "id,name,note\n1,a,b\n2,Cr\xe8me,b\n",
	} {
		_, err := folderOf(content).Table("t.csv", "name", "note")
		if benchmark.CodeOf(err) != benchmark.Invalid || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	_, err := folderOf(madeUpTable).Table("other.csv", "name")
	if benchmark.CodeOf(err) != benchmark.Invalid || !strings.HasPrefix(err.Error(), "other.csv: the file is missing") {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestNoCutOfAFileGoesUnnoticed(t *testing.T) {
	for length := range len(madeUpTable) {
		folder := folderOf(madeUpTable[:length])
		if _, err := folder.Table("t.csv", "name", "note"); err == nil && len(folder.Remarks()) == 0 {
			t.Errorf("%q was read without a word", madeUpTable[:length])
		}
	}
}
