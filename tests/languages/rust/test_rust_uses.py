"""What the names in Rust code lead to."""

import pytest
from marked import MarkedTree

from sphinx_autokw.model.kinds import Role
from sphinx_autokw.model.links import Target

SHOP = """
    pub const LIMIT: u8 = 3;
    pub struct Item { pub price: Price, len: usize }
    pub struct Price(pub u8);
    pub struct Cart<T> { pub first: T, pub items: Vec<Item> }
    pub enum Event { Added(Item), Moved { to: Price }, Closed }
    pub trait Weigh { fn weigh(&self) -> Price; fn twice(&self) -> Price { self.weigh() } }
    impl Item {
        pub fn new() -> Self { todo!() }
        pub fn load() -> std::io::Result<Option<Self>> { todo!() }
        pub async fn fetch() -> Item { todo!() }
        pub fn len(&self) -> usize { self.len }
    }
    impl Price { pub fn cents(&self) -> u8 { 0 } pub fn len(&self) -> usize { 0 } }
    impl<T> Cart<T> { pub fn top(&self) -> &T { &self.first } }
    impl Weigh for Item { fn weigh(&self) -> Price { Price(1) } }
    pub fn total() {}
"""
CASES = {
    "pointers": """
        fn f(a: &mut Item, b: Box<Item>, c: std::sync::Arc<std::sync::Mutex<Price>>, d: Rc<RefCell<Item>>) {
            a.len(); b.price.cents(); // uses Item::len Price::cents
            c.lock().unwrap().len(); // uses Price::len
            d.borrow().len(); // uses Item::len
            Box::new(Price(1)).len(); // uses Price Price::len
        }""",
    "options": """
        async fn f() {
            Item::load()?.unwrap().len(); // uses Item Item::load Item::len
            if let Ok(Some(item)) = Item::load() {
                item.len(); // uses Item::len
            }
            Item::load().ok().flatten().map(|it| it.price)?.len(); // uses Item Item::load Price::len
            Item::fetch().await.len(); // uses Item Item::fetch Item::len
        }""",
    "containers": """
        fn f(cart: Cart<Price>, by_name: HashMap<String, Item>) {
            cart.top().len(); // uses Cart::top Price::len
            cart.items.len(); // uses
            cart.items[0].len(); // uses Item::len
            for (_, item) in cart.items.iter().enumerate() { item.len(); } // uses Item::len
            by_name.values().for_each(|item| drop(item.len())); // uses Item::len
        }""",
    "patterns": """
        fn f(event: Event, count: u8) {
            match event {
                Event::Added(item) => item.len(), // uses Event Event::Added Item::len
                Event::Moved { to, .. } => to.len(), // uses Event Event::Moved Price::len
            };
            match count { LIMIT => 1, total => total }; // uses LIMIT
            use Event::*;
            Closed; // uses Event::Closed
        }""",
    "traits": """
        fn f<A: Weigh, B>(a: A, b: B, c: &dyn Weigh, d: &(impl Weigh + ?Sized), item: Item) where B: Weigh {
            a.weigh().cents(); // uses Weigh::weigh Price::cents
            b.twice(); // uses Weigh::twice
            c.weigh(); // uses Weigh::weigh
            d.weigh(); // uses Weigh::weigh
            item.weigh(); item.twice(); // uses Item::weigh Weigh::twice
        }""",
    "standard traits": """
        struct Wrapped(Item);
        impl Deref for Wrapped { type Target = Item; fn deref(&self) -> &Item { &self.0 } }
        struct Prices;
        impl Iterator for Prices { type Item = Price; fn next(&mut self) -> Option<Price> { None } }
        fn f(wrapped: Wrapped, prices: Prices) {
            wrapped.len(); // uses Item::len
            for price in prices { price.len(); } // uses Price::len
        }""",
    "traits for other types": """
        trait Shout { fn shout(&self) {} fn len(&self) {} }
        impl Shout for str {}
        trait Heavy: Weigh { fn is_heavy(&self) {} }
        impl<T: Weigh> Heavy for T {}
        #[enum_dispatch(Weigh)]
        enum Any { Item }
        fn f(item: Item, price: Price, any: Any) {
            "a".shout(); "a".len(); // uses Shout::shout
            item.is_heavy(); // uses Heavy::is_heavy
            price.is_heavy(); // uses
            any.weigh(); // uses Weigh::weigh
        }""",
    "locals": """
        fn f<Item>(unknown: other::Thing, item: Item) { // uses
            unknown.cents(); item.len(); // uses
            { let total = || 1; total(); } // uses
            total(); // uses total
            { total(); fn total() {} } // uses
            let _ = other::Thing { total: 1 }; // uses
        }""",
    "conditions": """
        #[cfg(windows)] use other::total;
        #[cfg(not(feature = "std"))] fn sqrt() {}
        #[cfg(feature = "std")] use std::sqrt;
        #[cfg(windows)] fn wide() { total(); } // uses
        fn f() { total(); sqrt(); wide(); } // uses total wide""",
    "macro arguments": """
        fn f(item: Item, event: Event) {
            assert_eq!(item.len(), LIMIT, "{total}", total = 1); // uses Item::len LIMIT
            vec![Price(1); 2][0].len(); // uses Price Price::len
            assert!(matches!(event, Event::Added(x) if x.len() > 0)); // uses Event Event::Added Item::len
            json!({ "a": item.price.cents(), total: Item::new() }); // uses Price::cents Item Item::new
            quote! { Item::new() }; // uses
        }
        macro_rules! fresh { ($total:expr) => { $crate::shop::Item::new($total) } } // uses Item Item::new""",
    "items in macros": """
        lazy_static! { static ref BEST: Item = Item::new(); }
        bitflags! { pub struct Mode: u8 { const READ = 1; } }
        cfg_net! { fn send() {} other!(x); }
        macro_rules! ids { ($($name:ident: $inner:ty),*) => { $(pub struct $name($inner);)* } }
        ids!(Shelf: Map<u8, u8>, Aisle: Price); // uses ids Price
        fn f() {
            BEST.len(); Mode::READ; // uses BEST Item::len Mode Mode::READ
            send(); Shelf(1); Aisle(2); // uses send Shelf Aisle
        }""",
}


def crate(text):
    return {
        "src/lib.rs": "mod shop; mod user;",
        "src/shop.rs": SHOP,
        "src/user.rs": f"use crate::shop::*;{text}",
    }


@pytest.mark.parametrize("name", CASES)
def test_uses(name):
    assert MarkedTree(crate(CASES[name])).wrong_lines() == []


def test_roles_and_owners():
    text = """
        static mut COUNT: u8 = 0;
        struct Bag;
        impl Weigh for Bag {
            fn weigh(&self) -> Price { unsafe { COUNT += LIMIT }; total(); Price(1) }
        }"""
    found = {
        (target.symbol, role, owner) for _, target, role, owner in MarkedTree(crate(text)).uses("src/user.rs")
    }
    assert found == {
        ("Weigh", Role.INHERIT, "Bag"),
        ("Bag", Role.ANNOTATE, "Bag"),
        ("Price", Role.ANNOTATE, "Bag::weigh"),
        ("COUNT", Role.WRITE, "Bag::weigh"),
        ("LIMIT", Role.READ, "Bag::weigh"),
        ("total", Role.CALL, "Bag::weigh"),
        ("Price", Role.CONSTRUCT, "Bag::weigh"),
    }


def test_implementations_and_their_methods():
    linked = MarkedTree(
        crate("impl Weigh for Price { fn weigh(&self) {} } impl Price { fn twice(&self) {} }")
    )
    assert linked.implementations() == {("Item", "Weigh"), ("Price", "Weigh")}
    assert linked.links["src/user.rs"].overrides == {"Price::weigh": (Target("src/shop.rs", "Weigh::weigh"),)}


@pytest.mark.parametrize(
    ("call", "chosen"),
    [("Bag::from(Price(1))", [1]), ("Bag::from(Item::new())", [0]), ("Bag::from(other())", [])],
)
def test_a_conversion_is_chosen_by_its_argument(call, chosen):
    text = f"""struct Bag;
        impl From<Item> for Bag {{ fn from(item: Item) -> Self {{ Bag }} }}
        impl From<Price> for Bag {{ fn from(price: Price) -> Self {{ Bag }} }}
        fn f() {{ {call}; }}"""
    links = MarkedTree(crate(text)).links["src/user.rs"]
    positions = [at for at, target in enumerate(links.references) if target and target.symbol == "Bag::from"]
    assert [links.overloads[at] for at in positions] == chosen


def test_complexity():
    text = "fn f() { if a && b {} else {} for x in y { while c {} } match d { 1 => 1, 2 => 2, _ => 3 } }"
    assert MarkedTree({"a.rs": text}).files["a.rs"].symbols[0].complexity == 7


CIRCLES = {
    "lib.rs": """
        #[path = "lib.rs"] mod me;
        mod one; mod two;
        use a::b; use b::a; use log::log; use self::*; pub use one::*;
        type A = B; type B = A;
        trait T: U { fn t(&self); } trait U: T {}
        struct G<X>(G<G<X>>);
        impl<X> Deref for G<X> { type Target = G<G<X>>; }
        fn f(a: A, g: G<A>, u: &dyn U) {
            a.x(); g.0.0.x(); b(); log!(); u.t(); second(); // uses T::t second
        }""",
    "one.rs": "pub use crate::two::{*, lost}; pub fn first() { second(); lost() } // uses second",
    "two.rs": "pub use crate::one::{*, lost}; pub fn second() { first(); lost() } // uses first",
}


def test_circles_end_alike_in_any_order():
    linked = MarkedTree(CIRCLES)
    assert linked.wrong_lines() == []
    assert all(linked.links_in_random_order(seed) == linked.links for seed in range(6))


@pytest.mark.parametrize(("before", "after"), [("(", ")"), ("m!(", ")"), ("", ".a()"), ("{fn f(){", "}}")])
def test_deep_code_leaves_the_rest_linked(before, after):
    text = f"\nfn f() {{ {before * 400}x{after * 400}; }}\nfn g() {{ total() }} // uses total\nfn h( {{ a.?"
    assert MarkedTree(crate(text)).wrong_lines() == []


def test_the_interface_holds_no_line_and_no_body():
    def interface(text):
        return MarkedTree({"a.rs": text}).files["a.rs"].interface

    plain = interface("mod a;\nfn f() -> A { one() }")
    assert plain == interface("\n\nmod a;\n// Note.\nfn f() -> A {\n    two()\n}")
    assert plain != interface("mod a;\nfn f() -> B { one() }")
