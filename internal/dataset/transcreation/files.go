package transcreation

import "cultureboard/internal/dataset/upstream"

// Only this folder is read. The repository's model-specific/ has the same ratings under the wrong models.
const evaluationFolder = "human_evaluation/part-1/"

func labelsPath(target string) string { return evaluationFolder + target + "/labels.csv" }

func ratingsPath(target string) string { return evaluationFolder + target + "/human_eval.csv" }

// files lists the files that Build reads.
func files() []upstream.File {
	return []upstream.File{
		{Path: labelsPath("brazil"), Rows: 506, SHA256: "7785641d6a5301b6f0f960fa1cc1db127859b69727be289d6427886d13349609"},
		{Path: ratingsPath("brazil"), Rows: 506, SHA256: "e314905d6797e2b007b4794a7c5cf290f969f8882225052a159e36a3f4103975"},
		{Path: labelsPath("india"), Rows: 504, SHA256: "3dac20340c32ad3033d09bc78a4fc3de4da95aa00b955f3a08b24bafa523769e"},
		{Path: ratingsPath("india"), Rows: 504, SHA256: "4da9c882d33b27790a05f9160629eaf07f14525d78ed89c2ffca538efb6e466d"},
		{Path: labelsPath("japan"), Rows: 510, SHA256: "d18179c1f7fc5840dd7c83c43a4102a96a7e74478e7443b1ff0ae76786abd091"},
		{Path: ratingsPath("japan"), Rows: 510, SHA256: "e9315f72f68435935f443d6372d98c8ff503aad17cee83862d237363f13ec0c0"},
		{Path: labelsPath("nigeria"), Rows: 506, SHA256: "8a46c7467181d684bc4c142f017674632ec46d5d51571648fa0fd4a22e558290"},
		{Path: ratingsPath("nigeria"), Rows: 506, SHA256: "4686c735e091a047d8cfdde2ae839ff86f6930bdf1b10568479758b88f09f93c"},
		{Path: labelsPath("portugal"), Rows: 507, SHA256: "c3e0fb155c95d42722cbd61459ae74e15b1924b6d90b8be9177e14d67174934f"},
		{Path: ratingsPath("portugal"), Rows: 507, SHA256: "f98f662281fd6cd01506c97b39fe7a7b474e7bf21168c027a86333c436860d24"},
		{Path: labelsPath("turkey"), Rows: 509, SHA256: "862a6a91649c723b9485eed5b47113b960f44612b4f1d4d69d1bd398c96668e7"},
		{Path: ratingsPath("turkey"), Rows: 509, SHA256: "b218d8aef3c9a5c5d33860d279aa36917edfc3fd59c64a4ffac59fab71b0a3a4"},
		{Path: labelsPath("united-states"), Rows: 508, SHA256: "3b25085dbb21d4b3d90fc297fa65754d2e66d836772ea55498040e828bafac95"},
		{Path: ratingsPath("united-states"), Rows: 508, SHA256: "4ef1ab54ee290d13477f5382d02251c08c40461f972023589c3006fefa4ecca8"},
	}
}
