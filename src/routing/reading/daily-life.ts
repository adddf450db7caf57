/** Things of the home, the street and the body. Words that software has borrowed, such as "table", are left out. */
import { openingWords } from './words.ts';

const nouns = `airport anniversary apartment appointment attic aunt baby ambulance apron armchair bag bakery banana basement boarding bookcase bracelet broom candy chimney cleaning cocktail
curry diary doorbell dryer eyebrow fireplace freezer glove hallway hamster hinge lipstick microwave mop nephew niece
nursery onion orchard patio pharmacy porch potato rice sandal scarf seatbelt shampoo sheep sneaker spoon stroller
sunscreen sushi taco tap towel vase windshield balcony barbecue bathroom bathtub battery beach
bed bedroom beer bicycle bike bill bird birthday blanket boat boiler bread breakfast brother bulb burger bus butter cab cake
candle car carpet cat ceiling chair cheese chicken childhood cinema closet clothes coat coffee concert couch cousin cup
cupboard curtain dad daughter dentist desk dessert diet dinner dish dishwasher doctor dog dollar door dough drawer dress
drink driveway egg essay faucet father fence fish flight floor flour flower food fridge friend fruit furniture garage garden
gift girlfriend boyfriend grandma grandmother grandpa grass groceries grocery guitar gutter gym hair haircut hedge highway
holiday homework horse hotel house husband jacket jazz jeans joke kettle kid kitchen lamp lane laundry lawn lottery luggage
lullaby lunch marathon marriage mattress meal medicine milk mom money mortgage mother motorway movie mum music neighbor
neighbour novel oven pancake pants parachute parcel party passport pasta pet piano picnic pillow pizza plant playlist plumber
poem pottery puppy receipt recipe refrigerator rent restaurant roof rug salad salt sandwich sauce savings shelf shelves shirt
shoe shopping shower sister sock sofa soldier son song soup stair steak stove sugar suitcase supper sweater taxi tea teeth
tent thermostat tire toast toilet tomato tooth toy trash trolley troop trouser truck tv tyre uber uncle vacuum vegetable
wall wallet wardrobe wedding wife wine workout yard yoga`;

let known: Set<string> | undefined;

export function mentionsDailyLife(text: string): boolean {
  known ??= new Set(nouns.split(/\s+/));
  return openingWords(text, 30).some((word) =>
    [word, word.replace(/'?s$/, ''), word.replace(/es$/, '')].some((form) => known!.has(form)),
  );
}
