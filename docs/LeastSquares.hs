-- The Haskell to read alongside the nine files at the top of lsq_fn/, section by section.
-- It needs only the packages that come with GHC:  runghc docs/LeastSquares.hs
{-# LANGUAGE ExistentialQuantification #-}
module Main where

import Control.Arrow ((&&&), (***))
import Data.List (group, minimumBy, nubBy, sort, tails)
import qualified Data.Map as Map
import Data.Maybe (catMaybes)
import Data.Ord (comparing)

-- prelude.py: curry, uncurry, map, catMaybes and traverse are built in.

-- errors.py

data LsqError = TooFewPoints | ConstantX | ConstantY | NoUniqueLine deriving (Eq, Show)

-- fold.py

data Fold a b = forall m. Fold ([a] -> m) (m -> m -> m) (m -> b)

foldMapWith :: ([a] -> m) -> (m -> m -> m) -> Fold a m
foldMapWith ofBatch combine = Fold ofBatch combine id

runFold :: Fold a b -> [a] -> b
runFold (Fold ofBatch combine finish) = finish . foldl1 combine . map ofBatch . batches
  where batches items = case splitAt 2 items of
          (batch, []) -> [batch]
          (batch, rest) -> batch : batches rest

instance Functor (Fold a) where
  fmap f (Fold ofBatch combine finish) = Fold ofBatch combine (f . finish)

premap :: (c -> a) -> Fold a b -> Fold c b
premap f (Fold ofBatch combine finish) = Fold (ofBatch . map f) combine finish

zipFold :: Fold a b -> Fold a c -> Fold a (b, c)
zipFold (Fold ofBatch combine finish) (Fold ofBatch' combine' finish') =
  Fold (ofBatch &&& ofBatch') (\(m, m') -> combine m *** combine' m') (finish *** finish')

groupBy :: Ord k => (a -> k) -> Fold a b -> Fold a (Map.Map k b)
groupBy key (Fold ofBatch combine finish) =
  Fold (Map.map ofBatch . groupedBy) (Map.unionWith combine) (Map.map finish)
  where groupedBy items = Map.fromListWith (flip (++)) [(key item, [item]) | item <- items]

-- geometry.py

data Point = Pt {ptx, pty :: Double} deriving (Eq, Show)
data Line = Line {intercept, slope :: Rational} deriving (Eq, Show)

tupleToPoint :: (Double, Double) -> Point
tupleToPoint = uncurry Pt

pointToTuple :: Point -> (Double, Double)
pointToTuple point = (ptx point, pty point)

exactPoint :: Point -> (Rational, Rational)
exactPoint (Pt x y) = (toRational x, toRational y)

height :: Line -> Rational -> Rational
height line x = intercept line + slope line * x

lineYatX :: Line -> Double -> Double
lineYatX line = fromRational . height line . toRational

errorLinePoint :: Line -> Point -> Double
errorLinePoint line (Pt x y) = fromRational (height line (toRational x) - toRational y)

findInterceptLine :: Point -> Point -> Maybe Line
findInterceptLine p q
  | px == qx = Nothing
  | otherwise = Just (Line (py - b * px) b)
  where
    ((px, py), (qx, qy)) = (exactPoint p, exactPoint q)
    b = (qy - py) / (qx - px)

getLinePoints :: Line -> [Double] -> [Point]
getLinePoints line xs = [Pt x (lineYatX line x) | x <- xs]

-- pairs.py: nubBy is built in.

getCombinations :: [a] -> [(a, a)]
getCombinations items = items >>= \a -> items >>= \b -> return (a, b)

eqPairs :: Eq a => (a, a) -> (a, a) -> Bool
eqPairs (a, b) other = other `elem` [(a, b), (b, a)]

distinctPairs :: [a] -> [(a, a)]
distinctPairs items = [(a, b) | a : later <- tails items, b <- later]

-- moments.py. Here every point has a weight of 1, so the weights' sum is n.

data Moments = Moments {n, sumX, sumY, sumXX, sumXY, sumYY :: Rational} deriving (Eq, Show)

instance Semigroup Moments where
  Moments a b c d e f <> Moments a' b' c' d' e' f' =
    Moments (a + a') (b + b') (c + c') (d + d') (e + e') (f + f')

instance Monoid Moments where
  mempty = Moments 0 0 0 0 0 0

single :: Point -> Moments
single point = Moments 1 x y (x * x) (x * y) (y * y)
  where (x, y) = exactPoint point

momentsOf :: Foldable t => t Point -> Moments
momentsOf = foldMap single

splitsAnywhere :: [Point] -> [Point] -> Bool
splitsAnywhere ps qs = momentsOf (ps ++ qs) == momentsOf ps <> momentsOf qs

rolling :: Int -> [Point] -> [Moments]
rolling window points = [momentsOf (take window rest) | rest <- tails points, length rest >= window]

data Scatter = Scatter {pivotX, pivotY, sxx, sxy, syy :: Rational}

aboutCenter :: Moments -> Scatter
aboutCenter m = Scatter x y (sumXX m - x * sumX m) (sumXY m - x * sumY m) (sumYY m - y * sumY m)
  where (x, y) = (sumX m / n m, sumY m / n m)

scatter :: Moments -> Either LsqError Scatter
scatter m
  | n m < 2 = Left TooFewPoints
  | sxx (aboutCenter m) == 0 = Left ConstantX
  | otherwise = Right (aboutCenter m)

squaredErrors :: Scatter -> Rational -> Rational
squaredErrors s b = sxx s * b ^ 2 - 2 * sxy s * b + syy s

exactMSE :: Moments -> Line -> Rational
exactMSE m line = squaredErrors s (slope line) / n m + (height line (pivotX s) - pivotY s) ^ 2
  where s = aboutCenter m

-- describe.py

onTheDiagonal :: [Double] -> Moments
onTheDiagonal values = momentsOf [Pt v v | v <- values]

mean :: [Double] -> Maybe Double
mean values = if n m > 0 then Just (fromRational (sumX m / n m)) else Nothing
  where m = onTheDiagonal values

dev :: [Double] -> Maybe Double
dev values = if n m > 1 then Just (fromRational (root (sxx (aboutCenter m) / (n m - 1)))) else Nothing
  where m = onTheDiagonal values

findCenter :: [Point] -> Maybe Point
findCenter [] = Nothing
findCenter points = Just (Pt (fromRational (pivotX s)) (fromRational (pivotY s)))
  where s = aboutCenter (momentsOf points)

mSE :: Line -> [Point] -> Maybe Double
mSE line = mean . map (^ 2) . map (errorLinePoint line)

pearson :: Scatter -> Rational
pearson s = sxy s / root (sxx s * syy s)

correlation :: [Point] -> Either LsqError Double
correlation points = do
  s <- scatter (momentsOf points)
  if syy s == 0 then Left ConstantY else Right (fromRational (pearson s))

-- lines.py

throughPivot :: Scatter -> Rational -> Line
throughPivot s b = Line (pivotY s - b * pivotX s) b

coefficients :: Scatter -> Line
coefficients s = throughPivot s (sxy s / sxx s)

leastSquares :: [Point] -> Either LsqError Line
leastSquares = fmap coefficients . scatter . momentsOf

deming :: Double -> [Point] -> Either LsqError Line
deming varianceRatio points
  | n m < 2 = Left TooFewPoints
  | sxy s /= 0 = Right (throughPivot s ((excess + root (excess ^ 2 + 4 * ratio * sxy s ^ 2)) / (2 * sxy s)))
  | excess < 0 = Right (Line (pivotY s) 0)
  | otherwise = Left NoUniqueLine
  where
    (ratio, m, s) = (toRational varianceRatio, momentsOf points, aboutCenter m)
    excess = syy s - ratio * sxx s

theilSen :: [Point] -> Either LsqError Line
theilSen points
  | null slopes = Left (if length points < 2 then TooFewPoints else ConstantX)
  | otherwise = Right (Line (median [y - b * x | (x, y) <- map exactPoint points]) b)
  where
    slopes = map slope (pairLines points)
    b = median slopes

-- search.py

pairLines :: [Point] -> [Line]
pairLines = catMaybes . map (uncurry findInterceptLine) . distinctPairs

bestLine :: [Point] -> [Line] -> Maybe Line
bestLine points candidates
  | null points || null candidates = Nothing
  | otherwise = Just (minimumBy (comparing (exactMSE (momentsOf points))) candidates)

turns :: (Rational -> Rational) -> Rational -> [Rational]
turns cost firstStep = scanl turn 0 (iterate (/ 2) firstStep)
  where turn b step = minimumBy (comparing cost) [b, b - step, b + step]

lowest :: (Rational -> Rational) -> Rational -> Rational
lowest cost b = b + (left - right) / (2 * (left - 2 * middle + right))
  where (left, middle, right) = (cost (b - 1), cost b, cost (b + 1))

trail :: Scatter -> [Line]
trail s = map (throughPivot s . head) (group (slopes ++ [lowest cost (last slopes)]))
  where
    cost = squaredErrors s
    slopes = take 30 (turns cost (root (syy s / sxx s)))

searchLines :: [Point] -> Either LsqError [Line]
searchLines = fmap trail . scatter . momentsOf

-- What the folder exact/ does for Python. This root is only for squares within a Double's range.

root :: Rational -> Rational
root 0 = 0
root square = iterate (\r -> (r + square / r) / 2) (toRational (sqrt (fromRational square :: Double))) !! 2

median :: [Rational] -> Rational
median values = (ordered !! ((k - 1) `div` 2) + ordered !! (k `div` 2)) / 2
  where (ordered, k) = (sort values, length values)

-- Numbers that a test compares with the library's

main :: IO ()
main = do
  let points = map tupleToPoint [(1, 1.1), (2, 2.9), (4, 4.3), (5, 6.2), (7, 30)]
      say label values = putStrLn (unwords (label : values))
      showLine (Line a b) = [show (fromRational value :: Double) | value <- [a, b]]
      showPoint point = let (x, y) = pointToTuple point in [show x, show y]
      showFit = either (pure . show) showLine
      parts = [take k (drop i points) | i <- [0 .. 4], k <- [0 .. 3]]
      line = fmap (fmap coefficients . scatter) (foldMapWith momentsOf (<>))
      (fitted, top) = runFold (zipFold line (premap pty (foldMapWith (foldr max 0) max))) points
  say "center" (foldMap showPoint (findCenter points))
  say "line_points" (concatMap showPoint (getLinePoints (Line (1 / 3) 2) [0.1, 7]))
  say "mse" (foldMap (pure . show) (mSE (Line 1 2) points))
  say "dev" (foldMap (pure . show) (dev (map pty points)))
  say "correlation" (foldMap (pure . show) (correlation points))
  say "unordered" [show (length (nubBy eqPairs (getCombinations [1 .. 5 :: Int])))]
  say "pair_lines" (concatMap showLine (pairLines points))
  say "best_line" (foldMap showLine (bestLine points (pairLines points)))
  say "search" (foldMap (concatMap showLine) (searchLines points))
  say "least_squares" (showFit (leastSquares points))
  say "vertical" (showFit (leastSquares [Pt 1 1, Pt 1 2]))
  say "deming" (showFit (deming 2 points))
  say "theil_sen" (showFit (theilSen points))
  say "rolling" (foldMap (concatMap (showLine . coefficients)) (traverse scatter (rolling 3 points)))
  say "one_pass" (showFit fitted ++ [show top])
  say "groups" (foldMap showFit (runFold (groupBy ((> 3) . ptx) line) points))
  say "law" [show (and [splitsAnywhere ps qs | ps <- parts, qs <- parts])]
