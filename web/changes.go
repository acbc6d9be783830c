package web

import (
	"encoding/xml"
	"time"

	"cultureboard/components"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/catalog"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// changes is the one query behind the page, the feed, the JSON and the CSV.
func (r *request) changes() ([]catalog.Change, view.Paging, error) {
	all, err := r.snapshot.Changes(r.ctx)
	if err != nil {
		return nil, view.Paging{}, err
	}
	paging, err := view.ReadPaging(r.link, len(all), r.longList())
	if err != nil {
		return nil, paging, err
	}
	return view.PageOf(paging, all), paging, nil
}

// notices come with the first page alone, so that whoever reads them all is told once.
func (r *request) notices(paging view.Paging) ([]catalog.Notice, error) {
	if paging.Page > 1 {
		return nil, nil
	}
	return r.snapshot.Notices(r.ctx)
}

func changesPage(r *request) (reply, error) {
	changes, paging, err := r.changes()
	if err != nil {
		return reply{}, err
	}
	notices, err := r.notices(paging)
	if err != nil {
		return reply{}, err
	}
	return r.page(components.ChangesPage(r.link, notices, changes, paging))
}

type changeRow struct {
	provenance
	Title     string `json:"title"`
	Default   bool   `json:"default"`
	Cause     string `json:"cause"`
	CreatedAt string `json:"created_at"`
	Permanent string `json:"permanent_link"`
}

func (r *request) changeRowOf(change catalog.Change) changeRow {
	return changeRow{
		provenance: provenanceAt(change.Revision), Title: change.Title, Default: change.Default, Cause: change.Cause,
		CreatedAt: change.CreatedAt.Format(time.RFC3339), Permanent: r.origin + route.ToRevision(change.Revision).String(),
	}
}

// changesDocument keeps notices out of the rows, where programs expect a benchmark and a revision.
type changesDocument struct {
	*tableDocument[changeRow]
	Notices []noticeRow `json:"notices,omitempty"`
}

type noticeRow struct {
	Title     string `json:"title"`
	Text      string `json:"text"`
	CreatedAt string `json:"created_at"`
	Permanent string `json:"permanent_link"`
}

func (r *request) noticeRowOf(notice catalog.Notice) noticeRow {
	return noticeRow{notice.Title, notice.Text, notice.CreatedAt.Format(time.RFC3339), r.origin + route.Changes + "#" + notice.ID}
}

func changesTable(r *request) (reply, error) {
	changes, paging, err := r.changes()
	if err != nil {
		return reply{}, err
	}
	table := newTable("cultureboard", paging, lists.Map(changes, r.changeRowOf))
	if r.isCSV() {
		return table.reply(r)
	}
	notices, err := r.notices(paging)
	if err != nil {
		return reply{}, err
	}
	return jsonReply(changesDocument{table, lists.Map(notices, r.noticeRowOf)})
}

// atomFeed is a feed as RFC 4287 lays it out. Its texts are plain, which is the default.
type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated string      `xml:"updated"`
	Author  string      `xml:"author>name"`
	Links   []atomLink  `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID      string   `xml:"id"`
	Title   string   `xml:"title"`
	Updated string   `xml:"updated"`
	Link    atomLink `xml:"link"`
	Summary string   `xml:"summary"`
}

type atomLink struct {
	Relation string `xml:"rel,attr"`
	Address  string `xml:"href,attr"`
}

func changesFeed(r *request) (reply, error) {
	changes, paging, err := r.changes()
	if err != nil {
		return reply{}, err
	}
	notices, err := r.notices(paging)
	if err != nil {
		return reply{}, err
	}
	feed := atomFeed{
		ID: r.origin + route.Changes, Title: "Changes on Cultureboard", Author: "Cultureboard",
		Updated: time.Unix(0, 0).UTC().Format(time.RFC3339),
		Links:   []atomLink{{"self", r.origin + r.link.String()}, {"alternate", r.origin + route.Changes}},
	}
	for _, row := range lists.Map(notices, r.noticeRowOf) {
		feed.Updated = max(feed.Updated, row.CreatedAt)
		feed.Entries = append(feed.Entries, atomEntry{
			ID: row.Permanent, Title: row.Title, Updated: row.CreatedAt, Link: atomLink{"alternate", row.Permanent}, Summary: row.Text,
		})
	}
	for _, change := range changes {
		row := r.changeRowOf(change)
		entry := atomEntry{
			ID: row.Permanent, Title: view.ChangeName(change), Updated: row.CreatedAt,
			Link: atomLink{"alternate", row.Permanent}, Summary: row.Cause,
		}
		if change.Demo {
			entry.Title, entry.Summary = "Made up: "+entry.Title, summary.MadeUp+" "+entry.Summary
		}
		feed.Updated = max(feed.Updated, entry.Updated)
		feed.Entries = append(feed.Entries, entry)
	}
	body, err := xml.MarshalIndent(feed, "", " ")
	return reply{contentType: "application/atom+xml; charset=utf-8", body: append([]byte(xml.Header), body...)}, err
}
