package worldcuisines

import "cultureboard/internal/dataset/upstream"

const (
	questionsPath = "generate_vqa/generated_data/hf_prompt/large_eval_task1/en_large_eval_task1.jsonl"
	dishesPath    = "generate_vqa/resources/food_cleaned.csv"
)

// model is a vision-language model and its file of predictions.
type model struct {
	// key is what the file's name calls it.
	key, name, maker, sha256 string
}

func (m model) path() string { return "evaluation/result/task1_mc_" + m.key + "_pred.jsonl" }

var models = []model{
	{"gemini-1.5-flash", "Gemini 1.5 Flash", "Google", "c4b08b4458e33d4bce3d4631379b70e5656b02b7065794e44b6e51031ddd1dab"},
	{"gpt-4o-2024-08-06", "GPT-4o", "OpenAI", "4ff6dfc7d8822c4e5a53d5f5cfb7e64ab5bf61d83d43748ea8c2326ebec3687d"},
	{"gpt-4o-mini-2024-07-18", "GPT-4o mini", "OpenAI", "b206f43da70d0b1b397b06bb4ed5dacb87076e69ffd93208c41b9340f6846c24"},
	{"llama-3.2-11b", "Llama 3.2 11B Vision", "Meta", "9698832399a9965755b2676205a188caa92e4dcd53882936801872964284b978"},
	{"llama-3.2-90b", "Llama 3.2 90B Vision", "Meta", "6e1695bc9b6089b2946399203b033b6ccdd016506c8c3e6d910d5f06e395979d"},
	{"llava-1.6-7b", "LLaVA-1.6 Vicuna 7B", "LLaVA team", "807789096b030e7eefad3b4817e9d17f5b9f772e20182ff3cde814fcedc5003b"},
	{"llava-1.6-13b", "LLaVA-1.6 Vicuna 13B", "LLaVA team", "6fb49c65bd23910c992b7e0cd85d9a1a027b3298c60d5bb75639cae443c0325f"},
	{"molmo-7b-d", "Molmo 7B-D", "Ai2", "e75d061d6eeff2db8741b4188c87d9460b107d882b57f7c4ced073716e375c1a"},
	{"molmo-7b-o", "Molmo 7B-O", "Ai2", "b8d434ea0dc492fbee6e2a6124141a1fef41032f4431cd76ab238d0fd9b0bdf3"},
	{"molmoe-1b", "MolmoE 1B", "Ai2", "0d7cfd463efe90ac3c54f684bcaeeb90a771608ee8c941dd4a34cac1fac2ba26"},
	{"nvlm", "NVLM-D 72B", "NVIDIA", "c4c47643ecb37a0954fc2553d3f1ac904ef5348f637bea3f782d9ab2db6ea603"},
	{"pangea-7b", "Pangea 7B", "Carnegie Mellon University", "4cfa70a620a306b89e76e77074c5313ee6195385d81aeafa4e2d030382383e57"},
	{"Phi-3.5-vision-instruct", "Phi-3.5-vision", "Microsoft", "e014c555d1904ea83d8ba02f1054fc28b3d6d73653c2f9fe3ecb953788cfed6c"},
	{"pixtral-12b", "Pixtral 12B", "Mistral AI", "c72344520e6ebde946ae848b7fecf200fbfe9498dc1edbedb2489813afeaa91e"},
	{"qwen-vl-2b", "Qwen2-VL 2B", "Alibaba", "04f35e3756d7ceddbaaa359d29c2de95353683ae51a59bf7c679ad274594fc6d"},
	{"qwen2-vl-7b-instruct", "Qwen2-VL 7B", "Alibaba", "32916d1c603be6ce5222f08c3dcc70ab97199b3b53be317f1fc86d4c63662cbe"},
	{"qwen2-vl-72b", "Qwen2-VL 72B", "Alibaba", "c3f78afe623497665be068cd1e3ff1aee14bf2b05859194c3e01d84bed587bd7"},
}

// files lists the files that Build reads.
func files() []upstream.File {
	files := []upstream.File{
		{Path: questionsPath, Rows: 1500, SHA256: "a4439b464b85d51102cb27854806ca107746564845d6211843c08976c9563b14"},
		{Path: dishesPath, Rows: 2240, SHA256: "2b40833a30940e0e7ffff78164542fb497e71e96fee5934efe64b55c06340a6a"},
	}
	for _, m := range models {
		// Each model answered the 1,500 questions in 30 languages.
		files = append(files, upstream.File{Path: m.path(), Rows: 45_000, SHA256: m.sha256})
	}
	return files
}
