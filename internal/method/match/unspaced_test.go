package match_test

import (
	"math"
	"testing"

	"cultureboard/internal/method/match"
)

func TestPhrasesWithoutSpacesMatchAsSpacedOnesDo(t *testing.T) {
	oneOfTwo, twoOfThree := 1/math.Sqrt2, 2/math.Sqrt(6)
	for _, c := range []struct {
		why, a, b string
		want      float64
	}{
		{"big red lantern, red lantern", "大红灯笼", "红灯笼", twoOfThree},
		{"red lantern, lantern", "红灯笼", "灯笼", oneOfTwo},
		{"with and without 的", "红色的灯笼", "红色灯笼", twoOfThree},
		{"beside Latin letters and digits", "2个iPhone手机", "iphone 手机", oneOfTwo},
		{"a remark", "饺子（水饺）", "水饺", 1},
		{"an ending", "赤い提灯", "提灯", oneOfTwo},
		{"a polite prefix", "お茶", "茶", 1},
		{"kanji beside katakana", "味噌ラーメン", "ラーメン", oneOfTwo},
		{"half-width katakana", "ﾗｰﾒﾝ", "ラーメン", 1},
		{"Thai tom yum with prawns", "ต้มยำกุ้ง", "ต้มยำ", oneOfTwo},
		{"Thai tom yum with fish", "ต้มยำปลา", "ต้มยำ", oneOfTwo},
		{"Thai sticky rice with mango", "ข้าวเหนียวมะม่วง", "ข้าวเหนียวมะม่วงสุก", 3 / math.Sqrt(12)},
		{"Lao papaya salad", "ຕຳໝາກຫຸ່ງ", "ໝາກຫຸ່ງ", oneOfTwo},
		{"Khmer sour soup with fish", "សម្លម្ជូរត្រី", "សម្លម្ជូរ", twoOfThree},
		{"Khmer with a zero-width space", "សម្ល\u200bម្ជូរ", "សម្លម្ជូរ", 1},
		{"Burmese tea leaf salad", "လက်ဖက်သုပ်", "လက်ဖက်", oneOfTwo},
	} {
		if got := similarityOf(match.NewLexical(), c.a, c.b); math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%s: %q against %q = %v, want %v", c.why, c.a, c.b, got, c.want)
		}
	}
}

func TestShortWordsThatShareLettersAreNotAlike(t *testing.T) {
	for meaning, pair := range map[string][2]string{
		"milk, dairy cow": {"牛奶", "奶牛"}, "beef, milk": {"牛肉", "牛奶"}, "horse, toilet": {"马", "马桶"},
		"destination, ground": {"目的地", "地"}, "bread, panda": {"パン", "パンダ"}, "squid, watermelon": {"いか", "すいか"},
		"tea, bowl": {"ชา", "ชาม"}, "fish, tip": {"ปลา", "ปลาย"}, "doctor, pillow": {"หมอ", "หมอน"}, "fur, sweet": {"ขน", "ขนม"},
		"eye, table": {"ตา", "ตาราง"}, "lime, mango": {"มะนาว", "มะม่วง"}, "Lao rice, white": {"ເຂົ້າ", "ຂາວ"},
		"Khmer fish, correct": {"ត្រី", "ត្រឹម"}, "Burmese hand, tea": {"လက်", "လက်ဖက်"},
	} {
		if got := similarityOf(match.NewLexical(), pair[0], pair[1]); got != 0 {
			t.Errorf("%s: %q = %v", meaning, pair, got)
		}
	}
}
